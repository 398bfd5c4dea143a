// Those of some documents that exist, in the order given. $collection; $ids; $only: element ids, or null; $length: how
// much of each text. Returns `id`, `title`, `label`, `opening` and `meta`: pairs.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
WHERE $only IS NULL OR elementId(document) IN $only
RETURN id, document.title AS title, document.label AS label, left(document.text, $length) AS opening,
  [name IN keys(document) WHERE name STARTS WITH 'meta_' | [substring(name, 5), document[name]]] AS meta
