// Returns `store`, the store's properties, without waiting for its writers.
MATCH (store:SemgraphStore)
RETURN properties(store) AS store
