// A few values of a field, as typed. $collection; $property; $limit. Returns each `cell`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE document[$property] IS NOT NULL
RETURN DISTINCT document[$property] AS cell LIMIT $limit
