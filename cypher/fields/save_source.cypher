// Record a source's columns. $collection; $source; $properties. No result.
MERGE (columns:SemgraphColumns {collection: $collection, source: $source})
SET columns += $properties
