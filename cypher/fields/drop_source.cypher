// Forget the columns of a source that has no fields left. $collection; $source. No result.
MATCH (columns:SemgraphColumns {collection: $collection, source: $source})
DETACH DELETE columns
