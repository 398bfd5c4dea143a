// Delete the NAMES that reach some names by a bare surname. $collection; $keys.
// Returns the `document`, the name's `key` and the `properties` of each.
UNWIND $keys AS key
MATCH (name:ProperName {collection: $collection, key: key})
USING INDEX SEEK name:ProperName(collection, key)
REMOVE name.has_short
WITH name, key
MATCH (name)<-[uses:NAMES {role: 'short'}]-(document:TaggedDocument)
WITH document.id AS document, key, uses, properties(uses) AS properties
DELETE uses
RETURN document, key, properties
