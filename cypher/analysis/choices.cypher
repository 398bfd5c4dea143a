// What a saved query can be run on. $collection; $ids and $labels: those to look for.
// Returns one row: the `ids` and `labels` that are there, and the collection's `first_ids` (two) and `first_label`.
RETURN [id IN $ids WHERE EXISTS { (:TaggedDocument {collection: $collection, id: id}) }] AS ids,
  [label IN $labels WHERE EXISTS {
    (document:TaggedDocument {collection: $collection}) WHERE toLower(document.label) = toLower(label)
  }] AS labels,
  COLLECT { MATCH (document:TaggedDocument {collection: $collection}) RETURN document.id AS id ORDER BY id LIMIT 2 }
    AS first_ids,
  COLLECT { MATCH (document:TaggedDocument {collection: $collection}) RETURN min(document.label) }[0] AS first_label
