// Delete documents that have been cleared. $collection; $ids. Returns the `id` of each.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
DETACH DELETE document
RETURN id
