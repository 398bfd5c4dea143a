// Which nouns do the most documents mention?
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns each `synset`, its `documents`, `mentions` and `definition`.
MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s:Synset)
WITH s, count(d) AS documents, sum(m.count) AS mentions
WHERE s.pos = 'n'
RETURN s.name AS synset, documents, mentions, s.definition AS definition
ORDER BY documents DESC, mentions DESC, synset LIMIT $limit
