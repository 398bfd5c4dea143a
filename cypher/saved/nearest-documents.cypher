// Which documents are most like this one?
// $id = "otters": the document
// $limit = 10: the most rows
// $collection = "demo": the collection
// Returns the `id`, `label`, `cosine` and `title` of each. Neo4j's own similarity is (1 + cosine) / 2.
MATCH (a:TaggedDocument {collection: $collection, id: $id})
MATCH (b:TaggedDocument {collection: $collection})
WHERE b <> a AND a.vector IS NOT NULL AND b.vector IS NOT NULL
WITH b, 2 * vector.similarity.cosine(a.vector, b.vector) - 1 AS exact
RETURN b.id AS id, b.label AS label, round(exact, 3) AS cosine, b.title AS title
ORDER BY exact DESC, id LIMIT $limit
