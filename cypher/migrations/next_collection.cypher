// The first `collection` with documents whose name sorts after $after. No row after the last.
MATCH (document:TaggedDocument)
WHERE document.collection > $after AND document.id >= ''
RETURN document.collection AS collection
ORDER BY collection LIMIT 1
