// How often is each sense of a word used?
// $word = "bank": a word in its base form
// $collection = "demo": the collection
// Returns each `synset`, the word's `mentions` and `documents` in that sense, and its `definition`.
MATCH (:Lemma {form: $word})-[w:SENSE]->(s:Synset)
OPTIONAL MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS]->(s)
WHERE w.key IN m.keys
WITH s, w, sum(size([key IN m.keys WHERE key = w.key])) AS mentions, count(d) AS documents
RETURN s.name AS synset, mentions, documents, s.definition AS definition
ORDER BY mentions DESC, s.pos, w.rank
