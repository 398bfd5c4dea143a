// The documents that a $source gave a $collection. Returns `id`.
MATCH (document:TaggedDocument {collection: $collection, source: $source})
RETURN document.id AS id
