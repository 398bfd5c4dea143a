// Whose columns each document of $collections is read with. Returns `collection`, `id` and `source`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND document.typed_with IS NOT NULL
RETURN document.collection AS collection, document.id AS id, document.typed_with AS source
