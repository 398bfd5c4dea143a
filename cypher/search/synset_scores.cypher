// Score the documents that mention or name some synsets, or a kind or instance of one. $roots: their ids; $left_out:
// the ids of kinds that do not count. $collection; $threshold: the least confidence that counts.
// Returns one row: the documents' `ids` and their `scores`; the ids of those `denying` some, and the `shares` denied.
// A weight is a sum of confidences in thousandths. A name counts in full, unless a mention stands for it.
UNWIND $roots AS id
MATCH (:Synset {id: id})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(kind:Synset)
WITH DISTINCT kind
WHERE size($left_out) = 0 OR NOT kind.id IN $left_out
WITH collect(kind) AS kinds
CALL (kinds) {
  UNWIND kinds AS kind
  MATCH (kind)<-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]-(document:TaggedDocument)
  WHERE document.collection = $collection
  RETURN document, mentions.negated AS negated, [confidence IN mentions.confidences |
    CASE WHEN confidence >= $threshold THEN toInteger(1000 * confidence + 0.5) ELSE 0 END] AS weights
  UNION ALL
  UNWIND kinds AS kind
  WITH kind, [(kind)<-[is_a:IS_A]-(name) WHERE is_a.found AND name.collection = $collection | name] AS names
  UNWIND names AS name
  MATCH (name)<-[uses:NAMES WHERE uses.revision IS NOT NULL]-(document:TaggedDocument)
  RETURN document, uses.negated AS negated, [at IN range(0, size(uses.kinds) - 1) |
    CASE WHEN uses.kinds[at] = kind.name AND NOT uses.tagged[at] THEN 1000 ELSE 0 END] AS weights
}
WITH document, sum(reduce(total = 0, weight IN weights | total + weight)) AS weight,
  sum(CASE WHEN true IN negated THEN reduce(total = 0, at IN range(0, size(weights) - 1) |
    total + CASE WHEN negated[at] THEN weights[at] ELSE 0 END) END) AS denied
WITH document.id AS id, weight, denied, weight / (weight + 1000.0 + 20 * document.size) AS score
WHERE score > 0 AND id IS NOT NULL
RETURN collect(id) AS ids, collect(score) AS scores, collect(CASE WHEN denied > 0 THEN id END) AS denying,
  collect(CASE WHEN denied > 0 THEN 1.0 * denied / weight END) AS shares
