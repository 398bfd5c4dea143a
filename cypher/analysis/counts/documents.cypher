// The documents in a scope. $collections; $only: element ids, or null. Returns, for each `collection`, the parallel
// lists `elements` and `ids`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
RETURN document.collection AS collection, collect(elementId(document)) AS elements, collect(document.id) AS ids
