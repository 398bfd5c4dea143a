// Mark the columns of some documents' sources to be settled again. $collection; $ids. No result.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
WITH DISTINCT document.typed_with AS source
MATCH (columns:SemgraphColumns {collection: $collection, source: source})
SET columns.stale = true, columns.revision = randomUUID()
