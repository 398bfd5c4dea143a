// Delete some documents' NAMES. $collection; $ids. Returns the `document`, the name's `key` and the `properties` of each.
UNWIND $ids AS id
MATCH (:TaggedDocument {collection: $collection, id: id})-[uses:NAMES]->(name:ProperName)
WHERE uses.revision IS NOT NULL
WITH id, uses, name.key AS key, uses {.forms, .kinds, .role} AS properties
DELETE uses
RETURN id AS document, key, properties
