// Which kinds of a concept are mentioned?
// $synset = "animal.n.01": the concept
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns each `synset` at or below it, with its `documents`, `mentions` and `definition`.
MATCH (:Synset {name: toLower($synset)})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(s:Synset)
WITH DISTINCT s
MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s)
RETURN s.name AS synset, count(d) AS documents, sum(m.count) AS mentions, s.definition AS definition
ORDER BY documents DESC, mentions DESC, synset LIMIT $limit
