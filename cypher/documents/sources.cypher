// Where a collection's documents came from. $collection. Returns `id` and `source`.
MATCH (document:TaggedDocument {collection: $collection})
RETURN document.id AS id, document.source AS source
