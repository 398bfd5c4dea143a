// Make a collection or change it. $name; $settings: JSON; $min_confidence: the default of its searches. No result.
// `last_rewrite` tells a new collection from a removed one of the same name.
MERGE (collection:SemgraphCollection {name: $name})
ON CREATE SET collection.last_rewrite = randomUUID()
SET collection.settings = $settings, collection.min_confidence = $min_confidence
