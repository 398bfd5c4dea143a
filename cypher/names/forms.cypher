// The names that exist, of some $keys. $collection. Returns `key` and `forms`.
UNWIND $keys AS key
MATCH (name:ProperName {collection: $collection, key: key})
RETURN key, name.forms AS forms
