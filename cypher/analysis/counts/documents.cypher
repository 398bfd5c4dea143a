// The documents in a scope. $collections; $only: element ids, or null. Returns, for each `collection`, the parallel
// lists `elements` and `ids`.
CALL () {
  UNWIND CASE WHEN $only IS NULL THEN $collections ELSE [] END AS collection
  MATCH (document:TaggedDocument {collection: collection})
  RETURN document
  UNION ALL
  UNWIND $only AS element
  MATCH (document:TaggedDocument) WHERE elementId(document) = element
  RETURN document
}
RETURN document.collection AS collection, collect(elementId(document)) AS elements, collect(document.id) AS ids
