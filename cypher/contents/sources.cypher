// The inputs that own a collection's documents. $collection. Returns `source`, its holder's `route` and `documents`.
MATCH (document:TaggedDocument {collection: $collection})
RETURN document.source AS source, coalesce(document.holders[1], '') AS route, count(*) AS documents
ORDER BY source, route
