// Change who holds some documents. $collection; $rows: {id, properties}. A new owner's reading options are not known.
// No result.
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row.id})
USING INDEX SEEK document:TaggedDocument(collection, id)
SET document.read_with = CASE WHEN document.source = row.properties.source THEN document.read_with END
SET document += row.properties
