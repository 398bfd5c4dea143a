// In which sentences do two concepts occur together?
// $synset = "animal.n.01": one concept; its kinds count too
// $second = "body_of_water.n.01": the other
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns the document's `id`, the number of the `sentence`, and its `text`.
UNWIND [$synset, $second] AS concept
MATCH (:Synset {name: toLower(concept)})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(kind:Synset)
WITH DISTINCT concept, kind
MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(kind)
UNWIND m.sentences AS sentence
WITH d, sentence, collect(DISTINCT concept) AS found
WHERE $synset IN found AND $second IN found
WITH d, sentence ORDER BY d.id, sentence LIMIT $limit
WITH d, sentence, d.sentence_starts[sentence] AS start, coalesce(d.sentence_starts[sentence + 1], size(d.text)) AS end
RETURN d.id AS id, sentence, trim(substring(d.text, start, end - start)) AS text
