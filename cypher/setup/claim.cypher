// Mark the database as a store that is not yet ready. $format: the store format.
// $properties: what a new store begins with. No result.
MERGE (store:SemgraphStore {format: $format})
ON CREATE SET store += $properties, store.ready = false
