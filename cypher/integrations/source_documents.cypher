// The documents that a $source gave a $collection. Returns `id`, and its number of `marks`.
MATCH (document:TaggedDocument {collection: $collection, source: $source})
RETURN document.id AS id, COUNT { (document)-[:MARKED]->(:SearchTopic) } AS marks
