// The documents that have a field which is not blank. $collection; $sources: those whose columns to look in, or null
// for all documents; $property. Returns one row: `elements`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE ($sources IS NULL OR document.typed_with IN $sources)
  AND any(item IN [] + document[$property] WHERE toStringOrNull(item) =~ '(?sU)\\s*\\S.*')
RETURN collect(elementId(document)) AS elements
