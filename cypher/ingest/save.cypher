// Make documents or change them in place. $collection; $rows: {id, properties, vector}. A null property is removed,
// and a null vector is left as it is. No result.
UNWIND $rows AS row
MERGE (document:TaggedDocument {collection: $collection, id: row.id})
SET document += row.properties
WITH document, row
WHERE row.vector IS NOT NULL
CALL db.create.setNodeVectorProperty(document, 'vector', row.vector)
