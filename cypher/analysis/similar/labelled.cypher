// The labelled documents of a scope. $collections; $only: element ids, or null; $property: the name of a vector.
// Returns `element`, `label` and `has_vector`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
  AND document.label IS NOT NULL
RETURN elementId(document) AS element, document.label AS label, document[$property] IS NOT NULL AS has_vector
