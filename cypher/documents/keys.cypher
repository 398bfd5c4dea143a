// The documents in a scope, in order. $collections; $only: element ids, or null. Returns `collection` and `id`.
CALL () {
  UNWIND CASE WHEN $only IS NULL THEN $collections ELSE [] END AS collection
  MATCH (document:TaggedDocument {collection: collection})
  RETURN document
  UNION ALL
  UNWIND $only AS element
  MATCH (document:TaggedDocument) WHERE elementId(document) = element
  RETURN document
}
RETURN document.collection AS collection, document.id AS id
ORDER BY collection, id
