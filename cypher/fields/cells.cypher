// The different values of a field, as typed. $collection; $sources: those whose columns to look in, or null for all
// documents; $property. Returns each `cell` and the `elements` that have it.
MATCH (document:TaggedDocument {collection: $collection})
WHERE document[$property] IS NOT NULL AND ($sources IS NULL OR document.typed_with IN $sources)
RETURN document[$property] AS cell, collect(elementId(document)) AS elements
