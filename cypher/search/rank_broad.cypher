// What search/rank gives, when every concept is one of the broad ones whose weights each document keeps.
// $slots: the concepts' positions in `broad_weights`. $needed: how many must be met. $collections;
// $only: element ids, or null. $limit. Returns one row: `total`, and `hits`, the best {element, score}.
// The index holds every property that is read here, so no node is touched.
MATCH (document:TaggedDocument)
USING INDEX SEEK document:TaggedDocument(collection, id, size, broad_weights)
WHERE document.collection IN $collections AND document.id IS NOT NULL AND document.size IS NOT NULL
  AND document.broad_weights IS NOT NULL
WITH document, document.collection AS collection, document.id AS id, document.size AS size,
  document.broad_weights AS weights
WHERE reduce(met = 0, slot IN $slots | met + sign(weights[slot])) >= $needed
  AND ($only IS NULL OR elementId(document) IN $only)
WITH document, reduce(sum = 0.0, slot IN $slots | sum + weights[slot] / (weights[slot] + 1000.0 + 20 * size)) AS score
ORDER BY score DESC, collection, id
WITH collect(document) AS documents, collect(score) AS scores
RETURN size(scores) AS total,
  [at IN range(0, size(scores[..$limit]) - 1) |
    {element: elementId(documents[at]), score: scores[at] / size($slots)}] AS hits
