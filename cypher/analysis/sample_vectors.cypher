// An even sample of the documents that have a vector, the same each time. $collections; $only: element ids, or null;
// $labelled: whether they need a label; $limit. Returns `label`, `vector`, and the `total` that there are.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
  AND document.vector IS NOT NULL AND (document.label IS NOT NULL OR NOT $labelled)
WITH document ORDER BY document.collection, document.id
WITH collect(document) AS documents
WITH documents, CASE WHEN size(documents) < $limit THEN size(documents) ELSE $limit END AS taken
UNWIND range(0, taken - 1) AS at
WITH documents[at * size(documents) / taken] AS document, size(documents) AS total
RETURN document.label AS label, document.vector AS vector, total
