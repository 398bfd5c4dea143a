// The documents that are read with a source's columns. $collection; $source. Returns one row: `ids`, in order.
MATCH (document:TaggedDocument {collection: $collection, typed_with: $source})
WITH document.id AS id ORDER BY id
RETURN collect(id) AS ids
