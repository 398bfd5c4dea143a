// The documents with an id. $collections; $id; $property: the name of a vector.
// Returns `element`, `collection`, and `vector`, which may be null.
UNWIND $collections AS collection
MATCH (document:TaggedDocument {collection: collection, id: $id})
RETURN elementId(document) AS element, collection, document[$property] AS vector
