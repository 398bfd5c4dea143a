// Raise the store to $format, which older versions refuse. Returns `store`, the store's properties.
MATCH (store:SemgraphStore)
SET store.format = CASE WHEN store.format < $format THEN $format ELSE store.format END
RETURN properties(store) AS store
