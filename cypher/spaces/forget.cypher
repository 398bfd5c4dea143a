// Forget a space whose vectors have been removed. $name. No result.
MATCH (space:SemgraphVectors {name: $name})
DETACH DELETE space
