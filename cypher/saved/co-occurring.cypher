// Which nouns occur together with a concept?
// $synset = "fish.n.01": the concept; its kinds count too
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns each `synset`, the documents with `both`, all its `documents`, and the `jaccard` overlap.
MATCH (:Synset {name: toLower($synset)})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(hyponym:Synset)
WITH DISTINCT hyponym
MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(hyponym)
WITH collect(DISTINCT d) AS found, collect(DISTINCT hyponym) AS hyponyms
UNWIND found AS d
MATCH (d)-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s:Synset {pos: 'n'})
WITH s, size(found) AS total, hyponyms, d WHERE NOT s IN hyponyms
WITH s, total, count(d) AS both
WITH s, total, both,
  COUNT { (:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s) } AS documents
RETURN s.name AS synset, both, documents, round(1.0 * both / (total + documents - both), 3) AS jaccard
ORDER BY jaccard DESC, both DESC, synset LIMIT $limit
