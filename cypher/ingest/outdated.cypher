// The documents that wait to be annotated again. $collection. Returns `id`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE document.annotated_by IS NULL
RETURN document.id AS id
ORDER BY id
