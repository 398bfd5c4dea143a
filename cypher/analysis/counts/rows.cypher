// Documents as the rows that they came from. $keys: [collection, id] pairs. Returns `collection`, `id`, `title`,
// `label`, `text` and `meta`: [name, value] pairs.
UNWIND $keys AS key
MATCH (document:TaggedDocument {collection: key[0], id: key[1]})
RETURN document.collection AS collection, document.id AS id, document.title AS title, document.label AS label,
  document.text AS text,
  [name IN keys(document) WHERE name STARTS WITH 'meta_' | [substring(name, 5), document[name]]] AS meta
