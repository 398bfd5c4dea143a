// Documents' texts. $collections; $only: element ids, or null. Returns `text` and `english`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
RETURN document.text AS text, document.english AS english
