// Make a space or change it. $name; $properties. No result.
MERGE (space:SemgraphVectors {name: $name})
SET space += $properties
