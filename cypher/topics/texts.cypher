// A collection's texts. $collection. Returns `id`, `text` and `size`.
MATCH (document:TaggedDocument {collection: $collection})
RETURN document.id AS id, document.text AS text, document.size AS size
