// Documents by the day of a native date. $collection; $sources: those whose columns to look in; $property.
// Returns each `day`, in ISO 8601, and its `elements`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE document[$property] IS NOT NULL AND document.typed_with IN $sources
WITH date(document[$property]) AS day, collect(elementId(document)) AS elements
RETURN toString(day) AS day, elements
