// The built-in vectors of up to $limit synsets. Returns `id` and `vector`.
MATCH (synset:Synset)
WHERE synset.vector IS NOT NULL
RETURN synset.id AS id, synset.vector AS vector
LIMIT $limit
