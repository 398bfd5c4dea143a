// The synsets nearest to $vector, by scoring all. $property: the name of a vector; $except: a synset's name, or null;
// $among: the names to choose from, or null for all; $limit. Returns `name` and `score`, the cosine; best first.
MATCH (synset:Synset)
WHERE ($among IS NULL OR synset.name IN $among) AND ($except IS NULL OR synset.name <> $except)
WITH synset, coalesce(2 * vector.similarity.cosine(synset[$property], $vector) - 1, -2) AS score
ORDER BY score DESC, synset.name LIMIT $limit
WHERE score > -2
RETURN synset.name AS name, score
