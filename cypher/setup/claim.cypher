// Mark the database as a store that is not yet ready. $format: the store format. No result.
MERGE (store:SemgraphStore {format: $format})
ON CREATE SET store.ready = false
