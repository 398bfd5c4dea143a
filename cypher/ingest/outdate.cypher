// Mark a whole collection for annotating again. $collection. No result.
MATCH (collection:SemgraphCollection {name: $collection})
SET collection.reannotating = true
WITH collection
MATCH (document:TaggedDocument {collection: $collection})
REMOVE document.annotated_by
