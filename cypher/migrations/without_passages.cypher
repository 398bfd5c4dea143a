// Those of some documents that have a text and no passage. $collection; $ids. Returns `id` and `text`.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
WHERE document.text IS :: STRING NOT NULL AND NOT EXISTS { (document)-[:HAS_PASSAGE]->(:TextPassage) }
RETURN id, document.text AS text
