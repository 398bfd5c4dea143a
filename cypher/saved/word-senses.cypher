// How often is each sense of a word used?
// $word = "bank": a word, in any case or inflection
// $collection = "demo": the collection
// Returns each `synset`, the word's `mentions` and `documents` in that sense, and its `definition`.
WITH replace(toLower(trim($word)), ' ', '_') AS typed
MATCH (l:Lemma) WHERE l.form = typed OR typed IN l.inflections
WITH l ORDER BY EXISTS {
  (l)-[w:SENSE]->()<-[m:MENTIONS WHERE m.revision IS NOT NULL]-(:TaggedDocument {collection: $collection})
    WHERE w.key IN m.keys
} DESC, l.form = typed DESC, l.form LIMIT 1
MATCH (l)-[w:SENSE]->(s:Synset)
OPTIONAL MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s)
WHERE w.key IN m.keys
WITH s, w, sum(size([key IN m.keys WHERE key = w.key])) AS mentions, count(d) AS documents
RETURN s.name AS synset, mentions, documents, s.definition AS definition
ORDER BY mentions DESC, s.pos, w.rank
