// Where format 1 says that some documents came from. $collection; $ids.
// Returns `id`, `sources` (the owner first) and `former_source`.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
WHERE document.source IS NOT NULL AND document.holders IS NULL
RETURN id, [document.source] + coalesce(document.shared_with, []) AS sources, document.former_source AS former_source
