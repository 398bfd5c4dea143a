// Replace the digest of some documents' settings. One that has none waits for an interrupted reannotation.
// $collection; $ids; $annotated_by. No result.
MATCH (collection:SemgraphCollection {name: $collection})
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
WHERE document.annotated_by IS NULL
FOREACH (_ IN CASE WHEN document.annotation IS NULL THEN [1] ELSE [] END | SET collection.reannotating = true)
SET document.annotated_by = CASE WHEN document.annotation IS NOT NULL THEN $annotated_by END
REMOVE document.annotation
