// The built-in vectors of the synsets with these $ids, and of one more in case the store has none of them.
// Returns `id` and `vector`.
MATCH (synset:Synset)
WHERE synset.id IN $ids
RETURN synset.id AS id, synset.vector AS vector
UNION ALL
MATCH (synset:Synset)
RETURN synset.id AS id, synset.vector AS vector
LIMIT 1
