// Record that a collection's reannotation is over, if no document waits for it. $collection. No result.
MATCH (collection:SemgraphCollection {name: $collection})
WHERE NOT EXISTS { MATCH (document:TaggedDocument {collection: $collection}) WHERE document.annotated_by IS NULL }
REMOVE collection.reannotating
