// Make documents or change them in place. $collection; $rows: {id, properties, vector}. A null property is removed,
// and a null vector is left as it is. No result.
CYPHER replan=skip
UNWIND range(0, size($rows) - 1) AS at
WITH at, $rows[at] AS row
MERGE (document:TaggedDocument {collection: $collection, id: row.id})
ON CREATE SET document.row_order = timestamp() * 1000000 + at
SET document += row.properties
WITH document, row
WHERE row.vector IS NOT NULL
CALL db.create.setNodeVectorProperty(document, 'vector', row.vector)
