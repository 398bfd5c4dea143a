// The documents in a scope, in order. $collections; $only: element ids, or null. Returns `collection` and `id`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
RETURN document.collection AS collection, document.id AS id
ORDER BY collection, id
