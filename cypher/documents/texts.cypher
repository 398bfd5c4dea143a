// Documents' texts. $pattern: a regular expression for the whole text, or null for all. $collections;
// $only: element ids, or null. Returns `element`, `text` and `english`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
  AND ($pattern IS NULL OR document.text =~ $pattern)
RETURN elementId(document) AS element, document.text AS text, document.english AS english
