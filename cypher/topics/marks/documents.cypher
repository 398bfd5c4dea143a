// Those of some documents that exist, in the order given. $collection; $ids. Returns `id`, `text` and `title`.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
RETURN id, coalesce(document.text, '') AS text, document.title AS title
