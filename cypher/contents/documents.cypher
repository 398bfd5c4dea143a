// A page of a collection's documents. Shorter ids come first, so that 10 follows 9. $collection; $only: element ids, or
// null; $offset; $limit; $length: how much of each text. Returns `id`, `title`, `label`, `opening` and `meta`: pairs.
MATCH (document:TaggedDocument {collection: $collection})
WHERE $only IS NULL OR elementId(document) IN $only
WITH document ORDER BY size(document.id), document.id SKIP $offset LIMIT $limit
RETURN document.id AS id, document.title AS title, document.label AS label, left(document.text, $length) AS opening,
  [name IN keys(document) WHERE name STARTS WITH 'meta_' | [substring(name, 5), document[name]]] AS meta
