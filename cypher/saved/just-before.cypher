// Which senses stand just before a concept?
// $synset = "animal.n.01": the concept; its kinds count too
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns each `synset`, how many `times` it is the word before, and an `example`.
MATCH (:Synset {name: toLower($synset)})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(kind:Synset)
WITH DISTINCT kind
MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(kind)
UNWIND range(0, coalesce(size(m.starts), 0) - 1) AS i
WITH d, collect({sentence: m.sentences[i], start: m.starts[i], end: m.ends[i]}) AS targets
MATCH (d)-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s:Synset)
UNWIND range(0, coalesce(size(m.starts), 0) - 1) AS i
// Offsets, unlike positions, also tell where a phrase of several words ends.
UNWIND [t IN targets WHERE t.sentence = m.sentences[i] AND 0 <= t.start - m.ends[i] <= 2] AS target
WITH d, s, m.starts[i] AS start, target WHERE substring(d.text, m.ends[i], target.start - m.ends[i]) =~ '[\\s-]*'
RETURN s.name AS synset, count(*) AS times, min(substring(d.text, start, target.end - start)) AS example
ORDER BY times DESC, synset LIMIT $limit
