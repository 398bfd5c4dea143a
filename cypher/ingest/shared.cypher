// The documents that some sources held beside their own. $collection; $sources. Returns `id` and `source`.
MATCH (document:TaggedDocument {collection: $collection})
UNWIND document.shared_with AS source
WITH document, source WHERE source IN $sources
RETURN document.id AS id, source
