// Every collection, without counting its documents. Returns `name`, `settings` (JSON) and `min_confidence`.
MATCH (collection:SemgraphCollection)
WHERE EXISTS { (:TaggedDocument {collection: collection.name}) }
RETURN collection.name AS name, collection.settings AS settings, collection.min_confidence AS min_confidence
ORDER BY name
