// Give documents to another source that holds them. $collection; $rows: [id, source]. No result.
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row[0]})
SET document.source = row[1], document.shared_with = [source IN document.shared_with WHERE source <> row[1]]
REMOVE document.read_with
