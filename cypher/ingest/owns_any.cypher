// Whether a source owns a document. $collection; $source and $route: those of the holder. Returns one row: `found`.
RETURN EXISTS {
  MATCH (document:TaggedDocument {source: $source})
  WHERE document.collection = $collection AND $route IN document.holders
} AS found
