// What search/rank gives, when every concept is one of the broad ones whose weights each document keeps.
// $slots: the concepts' positions in `broad_weights`. $needed: how many must be met. $collections;
// $only: element ids, or null. $limit. Returns one row: `total`, and `hits`, the best {element, score}.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
WITH document, document.broad_weights AS all_weights
WITH document, [slot IN $slots WHERE all_weights[slot] > 0 | all_weights[slot]] AS weights
WHERE size(weights) >= $needed
WITH collect([document, reduce(sum = 0.0, weight IN weights | sum + weight / (weight + 1000.0 + 20 * document.size))]) AS met
RETURN size(met) AS total, COLLECT {
  UNWIND met AS hit
  WITH hit[0] AS document, hit[1] AS score
  ORDER BY score DESC, document.collection, document.id LIMIT $limit
  RETURN {element: elementId(document), score: score / size($slots)}
} AS hits
