// Which senses share sentences with a concept more often than by chance?
// $synset = "animal.n.01": the concept; its kinds count too
// $least = 2: the fewest sentences that they must share
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns each `synset`, the sentences with `both`, those `expected` by chance, and `pmi`, the log2 of their ratio.
MATCH (:Synset {name: toLower($synset)})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(kind:Synset)
WITH collect(DISTINCT kind) AS kinds
CALL (kinds) {
  UNWIND kinds AS kind
  MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(kind)
  UNWIND m.sentences AS sentence
  WITH d, collect(DISTINCT sentence) AS sentences
  RETURN collect({d: d, sentences: sentences}) AS found, sum(size(sentences)) AS own
}
CALL () {
  MATCH (d:TaggedDocument {collection: $collection})
  RETURN sum(size(d.sentence_starts)) AS total
}
WITH kinds, found, 1.0 * own / total AS chance
UNWIND found AS each
WITH kinds, chance, each.d AS d, each.sentences AS sentences
MATCH (d)-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s:Synset)
WITH chance, s, size([sentence IN sentences WHERE sentence IN m.sentences]) AS shared, kinds
WHERE shared > 0 AND NOT s IN kinds
WITH chance, s, sum(shared) AS both WHERE both >= $least
WITH s, both, chance * COUNT {
  MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s)
  UNWIND m.sentences AS sentence
  RETURN DISTINCT d, sentence
} AS expected
WHERE both > expected
RETURN s.name AS synset, both, round(expected, 2) AS expected, round(log(both / expected) / log(2), 2) AS pmi
ORDER BY both * pmi DESC, synset LIMIT $limit
