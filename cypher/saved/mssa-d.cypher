// Which senses does MSSA-D give these words?
// $words = "boat river bank fish": any text; in the Browser's editor, words with no punctuation, or saw/n,see/v for one word's choice of them
// $id = "": for `semgraph query` and `browse`, a document to take the words from
// $limit = 300: the most words to take from the document
// $collection = "demo": the document's collection
// Draws each word with its sense on the cheapest path, and WordNet's way from the sense before, where one is short.
// A row has the `word`, its `synset`, the path's `cost` so far, the `definition`, and in the Browser a `drawing`.
// Stop words, and words that WordNet lacks, get no row.
WITH [layer IN COLLECT {
  UNWIND split(toLower($words), ' ') AS word
  RETURN COLLECT {
    UNWIND split(word, ',') AS lemma
    WITH CASE WHEN lemma =~ '.+/[nvar]' THEN [left(lemma, size(lemma) - 2), right(lemma, 1)] ELSE [lemma] END AS parts
    WITH parts[0] AS typed, parts[1] AS pos
    UNWIND CASE WHEN EXISTS { (:Lemma {form: typed}) } THEN [typed]
      ELSE COLLECT { MATCH (l:Lemma) WHERE typed IN l.inflections RETURN l.form } END AS form
    MATCH sense = (:Lemma {form: form})-[w:SENSE]->(s:Synset) WHERE pos IS NULL OR pos = replace(s.pos, 's', 'a')
    RETURN {word: form, synset: s, sense: sense}
    ORDER BY CASE s.pos WHEN 'n' THEN 0 WHEN 'v' THEN 1 WHEN 'r' THEN 3 ELSE 2 END, w.rank
  }
} WHERE layer <> []] AS layers
WITH reduce(paths = [first IN layers[0] | [first {.*, cost: 0.0}]], layer IN tail(layers) |
  [next IN layer | reduce(best = null, longer IN [path IN paths | [step IN path | step] + next {.*,
    cost: last(path).cost + 2 - 2 * vector.similarity.cosine(last(path).synset.vector, next.synset.vector)}] |
    CASE WHEN last(best).cost <= last(longer).cost THEN best ELSE longer END)]) AS paths
WITH reduce(best = null, path IN paths | CASE WHEN last(best).cost <= last(path).cost THEN best ELSE path END) AS steps
UNWIND range(0, coalesce(size(steps), 0) - 1) AS at
WITH steps[at] AS step, steps[at].synset AS s, steps[CASE at WHEN 0 THEN 0 ELSE at - 1 END].synset AS before
RETURN step.word AS word, s.name AS synset, round(step.cost, 3) AS cost, s.definition AS definition,
  [step.sense] + COLLECT {
    UNWIND CASE WHEN before = s THEN [] ELSE [before] END AS other
    MATCH way = shortestPath(
      (other)-[:HYPERNYM|INSTANCE_HYPERNYM|PART_HOLONYM|MEMBER_HOLONYM|TOPIC_DOMAIN|DERIVATION*..4]-(s))
    RETURN way
  } AS drawing
