// Those of some documents that are in English. $collection; $ids. Returns `id` and `text`.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
WHERE document.english AND document.text IS :: STRING NOT NULL
RETURN id, document.text AS text
