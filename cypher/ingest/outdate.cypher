// Mark a whole collection for annotating again. $collection. No result.
MATCH (document:TaggedDocument {collection: $collection})
REMOVE document.annotation
