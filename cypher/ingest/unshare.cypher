// Note that other sources no longer hold these documents. $collection; $rows: [id, source]. No result.
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row[0]})
WITH document, collect(row[1]) AS sources
SET document.shared_with = [source IN document.shared_with WHERE NOT source IN sources]
