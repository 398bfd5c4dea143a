// What leads from one document to another?
// $id = "otters": a document
// $other = "lake-bass": another
// $limit = 8: how many paths to draw
// $collection = "demo": the collection
// Draws paths through a noun that both mention, or through a hypernym one step above. The shortest come first.
MATCH down = (:TaggedDocument {collection: $collection, id: $other})
  -[n:MENTIONS WHERE n.revision IS NOT NULL]->(:Synset {pos: 'n'})
  -[:HYPERNYM*0..1]->(shared:Synset)
MATCH up = (:TaggedDocument {collection: $collection, id: $id})
  -[m:MENTIONS WHERE m.revision IS NOT NULL]->(:Synset)-[:HYPERNYM*0..1]->(shared)
WHERE NOT shared.lexname IN ['noun.Tops', 'noun.time', 'noun.quantity']
  AND (length(up) + length(down) = 2 OR nodes(up)[1] <> nodes(down)[1])
WITH shared, up, down, m.count * n.count AS weight ORDER BY length(up) + length(down), weight DESC
WITH shared, collect({up: up, down: down, weight: weight})[0] AS best
RETURN best.up AS from_one, best.down AS from_other
ORDER BY length(from_one) + length(from_other), best.weight DESC, shared.name LIMIT $limit
