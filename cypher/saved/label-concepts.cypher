// Which nouns set a label apart?
// $label = "finance": the label
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns each `synset`, the share of documents that mention it `inside` and `outside` the label, and its `definition`.
MATCH (d:TaggedDocument {collection: $collection})
WITH count(CASE WHEN toLower(d.label) = toLower($label) THEN 1 END) AS labelled, count(d) AS total
MATCH (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s:Synset)
WITH s, labelled, total, count(CASE WHEN toLower(d.label) = toLower($label) THEN 1 END) AS here, count(d) AS anywhere
WHERE here > 0 AND s.pos = 'n'
WITH s, 1.0 * here / labelled AS inside,
  CASE WHEN total > labelled THEN 1.0 * (anywhere - here) / (total - labelled) ELSE 0.0 END AS outside
RETURN s.name AS synset, round(inside, 3) AS inside, round(outside, 3) AS outside, s.definition AS definition
ORDER BY inside - outside DESC, synset LIMIT $limit
