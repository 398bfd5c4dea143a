// Mark some documents for annotating again. $collection; $ids. No result.
MATCH (collection:SemgraphCollection {name: $collection})
SET collection.reannotating = true
WITH collection
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
REMOVE document.annotated_by
