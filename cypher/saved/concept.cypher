// Which documents mention a concept, and through which of its kinds?
// $synset = "animal.n.01": the concept
// $limit = 12: how many of its commonest mentions to draw
// $collection = "demo": the collection
// Draws documents, the senses that they mention, and the way up to the concept.
MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS]->(s:Synset),
  up = (s)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(:Synset {name: $synset})
WITH d, m, s, up ORDER BY length(up)
WITH d, m, s, collect(up)[0] AS up
RETURN d AS document, m AS mentions, up
ORDER BY m.count DESC, d.id, s.name LIMIT $limit
