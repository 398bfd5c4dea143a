// Returns the store's `format`, or null if the database holds no store.
OPTIONAL MATCH (store:SemgraphStore)
RETURN max(store.format) AS format
