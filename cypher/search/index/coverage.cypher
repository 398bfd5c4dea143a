// A collection's documents, and which of them each block of the word index holds. $collection; $version.
// Returns one row: `documents`, [id, size] in order, and `blocks`: {stamp, ids, weight}.
RETURN COLLECT {
  MATCH (document:TaggedDocument {collection: $collection})
  RETURN [document.id, coalesce(document.size, 0)] ORDER BY document.id
} AS documents, COLLECT {
  MATCH (block:SemgraphWordIndex {collection: $collection, version: $version})
  RETURN block {.stamp, .ids, .weight}
} AS blocks
