// How much of each collection the word index covers. $collections; $version.
// Returns `collection`, `documents` (a count) and `blocks`: {stamp, documents, weight} for those of this version.
UNWIND $collections AS collection
RETURN collection, COUNT { (:TaggedDocument {collection: collection}) } AS documents, COLLECT {
  MATCH (block:SemgraphWordIndex {collection: collection, version: $version})
  RETURN block {.stamp, .documents, .weight} ORDER BY block.stamp
} AS blocks
