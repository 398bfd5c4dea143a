// Rank documents by concepts. $terms: {number, roots, found}. A term is met by a mention at or below one of its
// `roots` (synset ids), or as `found` says: [element id, weight] for a term that was matched as text.
// The terms numbered below $wanted are sought, and the rest exclude a document. $needed: how many must be met.
// $thresholds: the least confidence that counts, by collection; it does not apply to exclusions.
// $only: element ids, or null. $limit.
// Returns one row: `total`, and `hits`, the best {element, score}. A weight is a sum of confidences in thousandths.
UNWIND $terms AS term
CALL (term) {
  UNWIND term.roots AS id
  MATCH (:Synset {id: id})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(kind:Synset)
  WITH DISTINCT kind
  MATCH (kind)<-[mentions:MENTIONS]-(document:TaggedDocument)
  WITH document, mentions, $thresholds[document.collection] AS threshold
  WHERE threshold IS NOT NULL
  RETURN document, sum(reduce(weight = 0, confidence IN mentions.confidences | weight +
    CASE WHEN confidence >= threshold OR term.number >= $wanted THEN toInteger(1000 * confidence + 0.5) ELSE 0 END)) AS weight
  UNION ALL
  UNWIND term.found AS found
  MATCH (document:TaggedDocument) WHERE elementId(document) = found[0]
  RETURN document, found[1] AS weight
}
WITH document, term.number AS number, weight
WHERE weight > 0 AND ($only IS NULL OR elementId(document) IN $only)
WITH document, max(number) AS last, count(*) AS met, sum(weight / (weight + 1000.0 + 20 * document.size)) AS score
WHERE last < $wanted AND met >= $needed
WITH document, score
ORDER BY score DESC, document.collection, document.id
WITH collect([document, score]) AS ranked
RETURN size(ranked) AS total, [hit IN ranked[..$limit] | {element: elementId(hit[0]), score: hit[1] / $wanted}] AS hits
