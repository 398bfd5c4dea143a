// Mark a collection for annotating again. $collection; $done: null, or the `annotated_by` of the documents that an
// interrupted run has redone. No result.
MATCH (collection:SemgraphCollection {name: $collection})
SET collection.reannotating = true
WITH collection
MATCH (document:TaggedDocument {collection: $collection})
WHERE $done IS NULL OR document.annotated_by <> $done
REMOVE document.annotated_by
