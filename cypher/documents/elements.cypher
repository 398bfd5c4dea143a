// $keys: [collection, id] pairs. Returns the `element` id, `collection`, `id` and `size` of each such document.
UNWIND $keys AS key
MATCH (document:TaggedDocument {collection: key[0], id: key[1]})
RETURN elementId(document) AS element, key[0] AS collection, key[1] AS id, coalesce(document.size, 0) AS size
