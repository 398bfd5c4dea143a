// Which words are used in the most senses?
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns each `word`, its number of `senses`, its `mentions` and the `synsets`, commonest first.
MATCH (:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s:Synset)
UNWIND m.keys AS key
WITH key, s, count(*) AS uses ORDER BY uses DESC, s.name
WITH split(key, '%')[0] AS word, count(s) AS senses, sum(uses) AS mentions, collect(s.name) AS synsets
WHERE senses > 1
RETURN word, senses, mentions, synsets
ORDER BY senses DESC, mentions DESC, word LIMIT $limit
