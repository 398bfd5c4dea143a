// In what words is one sense used?
// $synset = "bank.n.01": the sense
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns the `id`, `start` and `word` of each mention, and its `context`.
MATCH (d:TaggedDocument {collection: $collection})
  -[m:MENTIONS WHERE m.revision IS NOT NULL]->(:Synset {name: toLower($synset)})
UNWIND range(0, coalesce(size(m.starts), 0) - 1) AS i
WITH d, m.starts[i] AS start, m.ends[i] - m.starts[i] AS length
ORDER BY d.id, start LIMIT $limit
RETURN d.id AS id, start, substring(d.text, start, length) AS word,
  substring(d.text, CASE WHEN start > 30 THEN start - 30 ELSE 0 END, length + 60) AS context
