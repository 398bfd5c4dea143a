// Make a collection or change it. $name; $settings: JSON; $min_confidence: the default of its searches. No result.
MERGE (collection:SemgraphCollection {name: $name})
SET collection.settings = $settings, collection.min_confidence = $min_confidence
