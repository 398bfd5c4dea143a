// Some documents of one source, by the columns that they are read with. $collection; $source; $ids.
// Returns each `typed_with` and its `ids`.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
USING INDEX SEEK document:TaggedDocument(collection, id)
WHERE document.source = $source AND document.typed_with IS NOT NULL AND NOT coalesce(document.whole_file, false)
RETURN document.typed_with AS typed_with, collect(id) AS ids
