// Give documents their native values. $collection; $rows: {id, properties}. A null property is removed. No result.
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row.id})
USING INDEX SEEK document:TaggedDocument(collection, id)
WHERE any(name IN keys(row.properties) WHERE coalesce(
  document[name] <> row.properties[name], document[name] IS NOT NULL OR row.properties[name] IS NOT NULL))
SET document += row.properties
