// Which documents mention a concept, and through which of its kinds?
// $synset = "animal.n.01": the concept
// $limit = 6: how many of its strongest mentions to draw
// $collection = "demo": the collection
// Draws documents, the senses that they mention, and the way up to the concept.
MATCH (top:Synset {name: toLower($synset)})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(s:Synset)
WITH DISTINCT top, s
MATCH use = (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s)
WITH top, s, use ORDER BY reduce(sum = 0, c IN m.confidences | sum + c) DESC, d.id LIMIT $limit
RETURN use, shortestPath((s)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(top)) AS up
