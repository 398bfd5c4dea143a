// What search/synset_scores gives for one of the broad concepts, whose weights each document keeps.
// $slot: the concept's position in `broad_weights`. $collection. Returns one row: `ids` and their `scores`.
// The index holds every property that is read here, so no node is touched.
MATCH (document:TaggedDocument)
USING INDEX SEEK document:TaggedDocument(collection, id, size, broad_weights)
WHERE document.collection = $collection AND document.id IS NOT NULL AND document.size IS NOT NULL
  AND document.broad_weights IS NOT NULL
WITH document.id AS id, document.size AS size, document.broad_weights[$slot] AS weight
WHERE weight > 0
RETURN collect(id) AS ids, collect(weight / (weight + 1000.0 + 20 * size)) AS scores
