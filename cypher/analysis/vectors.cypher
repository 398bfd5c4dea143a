// The documents of a scope, in order. $collections; $only: element ids, or null; $property: the name of a vector.
// Returns `element`, `collection`, `id`, `title`, `label`, `opening` (the text's start) and `vector`, which may be null.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
WITH document ORDER BY document.collection, document.id
RETURN elementId(document) AS element, document.collection AS collection, document.id AS id, document.title AS title,
  document.label AS label, left(document.text, 200) AS opening, document[$property] AS vector
