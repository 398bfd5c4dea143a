// The texts that hold $part, which is in lower case and may be empty. $collections; $only: element ids, or null.
// Returns `element`, `text` and `english`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
  AND toLower(document.text) CONTAINS $part
RETURN elementId(document) AS element, document.text AS text, document.english AS english
