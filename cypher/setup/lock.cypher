// Wait for other writers, who all begin here, and so never deadlock. Returns `store`, the store's properties.
MATCH (store:SemgraphStore)
SET store.locked = true
REMOVE store.locked
RETURN properties(store) AS store
