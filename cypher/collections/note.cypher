// Set some properties of a collection. $name; $properties: a null removes one. No result.
MATCH (collection:SemgraphCollection {name: $name})
SET collection += $properties
