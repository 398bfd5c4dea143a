// Which senses does MSSA-D give these words?
// $words = "boat river bank fish": any text; in the Browser's editor, lemmas, or saw/n,see/v for one word's choice of them
// Returns each `word`, its `synset` on the cheapest path, the path's `cost` so far, and the `definition`.
WITH [layer IN COLLECT {
  UNWIND split(toLower($words), ' ') AS word
  RETURN COLLECT {
    UNWIND split(word, ',') AS lemma
    WITH CASE WHEN lemma =~ '.+/[nvar]' THEN [left(lemma, size(lemma) - 2), right(lemma, 1)] ELSE [lemma] END AS parts
    WITH parts[0] AS form, parts[1] AS pos
    MATCH (:Lemma {form: form})-[w:SENSE]->(s:Synset) WHERE pos IS NULL OR pos = replace(s.pos, 's', 'a')
    RETURN {word: form, synset: s} ORDER BY CASE s.pos WHEN 'n' THEN 0 WHEN 'v' THEN 1 WHEN 'r' THEN 3 ELSE 2 END, w.rank
  }
} WHERE layer <> []] AS layers
WITH reduce(paths = [first IN layers[0] | [first {.*, cost: 0.0}]], layer IN tail(layers) |
  [next IN layer | reduce(best = null, longer IN [path IN paths | [step IN path | step] + next {.*,
    cost: last(path).cost + 2 - 2 * vector.similarity.cosine(last(path).synset.vector, next.synset.vector)}] |
    CASE WHEN last(best).cost <= last(longer).cost THEN best ELSE longer END)]) AS paths
UNWIND reduce(best = null, path IN paths | CASE WHEN last(best).cost <= last(path).cost THEN best ELSE path END) AS step
RETURN step.word AS word, step.synset.name AS synset, round(step.cost, 3) AS cost, step.synset.definition AS definition
