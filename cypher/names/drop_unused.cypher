// Delete those of some names that no document uses, unless a user added to them. $collection; $keys. No result.
UNWIND $keys AS key
MATCH (name:ProperName {collection: $collection, key: key})
USING INDEX SEEK name:ProperName(collection, key)
WHERE NOT EXISTS { (name)-[edge]-() WHERE type(edge) <> 'IS_A' OR edge.found IS NULL } AND size(labels(name)) = 1
  AND all(own IN keys(name) WHERE own IN ['collection', 'key', 'text', 'forms', 'aliases', 'last_word', 'has_short'])
DETACH DELETE name
