// The texts of some documents. $keys: [collection, id] pairs.
// Returns `collection`, `id`, `size`, `text` and `denials`.
UNWIND $keys AS key
MATCH (document:TaggedDocument {collection: key[0], id: key[1]})
RETURN document.collection AS collection, document.id AS id, document.size AS size, document.text AS text,
  document.denials AS denials
