// Up to $limit documents of $collection whose ids sort after $after, or the first ones if that is null.
// Returns `id` and `characters`, the length of the text, in the order of the ids.
MATCH (document:TaggedDocument)
WHERE document.collection = $collection AND document.id >= coalesce($after, '')
  AND ($after IS NULL OR document.id <> $after)
WITH document ORDER BY document.collection, document.id LIMIT $limit
RETURN document.id AS id, coalesce(size(document.text), 0) AS characters
