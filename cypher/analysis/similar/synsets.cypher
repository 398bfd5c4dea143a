// The synsets nearest to $vector, by scoring all. $property: the name of a vector; $besides: a synset's name, or null;
// $among: the names to choose from, or null for all; $limit. Returns `name` and `score`, the cosine; best first.
CALL () {
  UNWIND CASE WHEN $among IS NULL THEN [true] ELSE [] END AS every
  MATCH (synset:Synset)
  RETURN synset
  UNION ALL
  UNWIND $among AS name
  MATCH (synset:Synset {name: name})
  RETURN synset
}
WITH synset WHERE $besides IS NULL OR synset.name <> $besides
WITH synset, coalesce(2 * vector.similarity.cosine(synset[$property], $vector) - 1, -2) AS score
ORDER BY score DESC, synset.name LIMIT $limit
WHERE score > -2
RETURN synset.name AS name, score
