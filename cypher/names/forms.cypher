// The names that exist, of some $keys. $collection. Returns `key` and `forms`.
CYPHER replan=skip
UNWIND $keys AS key
MATCH (name:ProperName {collection: $collection, key: key})
USING INDEX SEEK name:ProperName(collection, key)
RETURN key, name.forms AS forms
