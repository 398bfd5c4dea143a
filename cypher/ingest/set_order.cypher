// Put documents in the order of their $ids, after all others. $collection. No result.
UNWIND range(0, size($ids) - 1) AS at
MATCH (document:TaggedDocument {collection: $collection, id: $ids[at]})
USING INDEX SEEK document:TaggedDocument(collection, id)
SET document.row_order = timestamp() * 1000000 + at
