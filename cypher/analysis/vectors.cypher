// The documents of a scope, in order. $collections; $only: element ids, or null; $property: the name of a vector.
// Returns `collection`, `id`, `title`, `label`, `opening` (the text's start) and `vector`, which may be null.
CALL () {
  UNWIND CASE WHEN $only IS NULL THEN $collections ELSE [] END AS collection
  MATCH (document:TaggedDocument {collection: collection})
  RETURN document
  UNION ALL
  UNWIND $only AS element
  MATCH (document:TaggedDocument) WHERE elementId(document) = element
  RETURN document
}
WITH document ORDER BY document.collection, document.id
RETURN document.collection AS collection, document.id AS id, document.title AS title,
  document.label AS label, left(document.text, 200) AS opening, document[$property] AS vector
