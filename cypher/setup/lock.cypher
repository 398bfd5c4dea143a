// Wait for other writers, who all begin here but for those of `writing_aside`. Returns `store`, the store's properties.
MATCH (store:SemgraphStore)
SET store.writing = true
REMOVE store.writing
RETURN properties(store) AS store
