// How much does each label talk of a concept?
// $synset = "animal.n.01": the concept; its kinds count too
// $collection = "demo": the collection
// Returns each `label`, its `documents`, how many are `mentioning` the concept, and their `share`.
MATCH (:Synset {name: toLower($synset)})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(hyponym:Synset)
WITH DISTINCT hyponym
MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(hyponym)
WITH DISTINCT d
WITH collect({label: toLower(d.label)}) AS found
MATCH (d:TaggedDocument {collection: $collection})
WITH found, toLower(d.label) AS key, min(d.label) AS label, count(d) AS documents
WITH label, documents,
  size([hit IN found WHERE hit.label = key OR (hit.label IS NULL AND label IS NULL)]) AS mentioning
RETURN label, documents, mentioning, round(1.0 * mentioning / documents, 3) AS share
ORDER BY share DESC, label
