// Wait for others who change a collection's topics or MATCHES, or who rewrite or remove its documents. $collection.
// Returns `name`, if there is such a collection.
MATCH (collection:SemgraphCollection {name: $collection})
SET collection.writing = true
REMOVE collection.writing
RETURN collection.name AS name
