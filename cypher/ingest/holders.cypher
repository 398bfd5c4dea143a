// Who holds some documents. $collection; $ids. Returns `id`, `holders` and `former`.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
USING INDEX SEEK document:TaggedDocument(collection, id)
RETURN id, document.holders AS holders, document.former_holders AS former
