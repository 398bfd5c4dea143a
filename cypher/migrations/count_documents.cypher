// Returns `count`, the documents of all collections.
MATCH (document:TaggedDocument)
RETURN count(document) AS count
