// Forget a collection that has no documents left. $name. No result.
MATCH (collection:SemgraphCollection {name: $name})
WHERE NOT EXISTS { (:TaggedDocument {collection: $name}) }
DETACH DELETE collection
