// How much does each label talk of a concept?
// $synset = "animal.n.01": the concept; its kinds count too
// $collection = "demo": the collection
// Returns each `label`, its `documents`, how many are `mentioning` the concept, and their `share`.
MATCH (d:TaggedDocument {collection: $collection})
WITH d.label AS label, EXISTS {
  (d)-[:MENTIONS]->(:Synset)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(:Synset {name: $synset})
} AS mentions
WITH label, count(*) AS documents, sum(toInteger(mentions)) AS mentioning
RETURN label, documents, mentioning, round(1.0 * mentioning / documents, 3) AS share
ORDER BY share DESC, label
