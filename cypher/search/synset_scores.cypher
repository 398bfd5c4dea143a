// Score the documents that mention some synsets, or a kind or instance of one. $roots: their ids; $left_out: the ids
// of kinds that do not count. $collection; $threshold: the least confidence that counts.
// Returns one row: the documents' `ids` and their `scores`. A weight is a sum of confidences in thousandths.
UNWIND $roots AS id
MATCH (:Synset {id: id})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(kind:Synset)
WITH DISTINCT kind
WHERE size($left_out) = 0 OR NOT kind.id IN $left_out
MATCH (kind)<-[mentions:MENTIONS]-(document:TaggedDocument)
WHERE document.collection = $collection
WITH document, sum(reduce(weight = 0, confidence IN mentions.confidences |
  weight + CASE WHEN confidence >= $threshold THEN toInteger(1000 * confidence + 0.5) ELSE 0 END)) AS weight
WITH document.id AS id, weight / (weight + 1000.0 + 20 * document.size) AS score
WHERE score > 0 AND id IS NOT NULL
RETURN collect(id) AS ids, collect(score) AS scores
