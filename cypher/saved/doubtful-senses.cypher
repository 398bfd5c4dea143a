// Which senses are most often in doubt?
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns each `word` and `synset`, its `mentions`, their mean `confidence` and the `definition`.
MATCH (:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s:Synset)
UNWIND range(0, coalesce(size(m.keys), 0) - 1) AS i
WITH s, m.keys[i] AS key, count(*) AS mentions, avg(m.confidences[i]) AS mean
RETURN split(key, '%')[0] AS word, s.name AS synset, mentions, round(mean, 3) AS confidence,
  s.definition AS definition
ORDER BY mentions * (1 - mean) DESC, key LIMIT $limit
