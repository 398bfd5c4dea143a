// The `state` of the vector index with this $name, or no row if the store lacks it.
SHOW VECTOR INDEXES YIELD name, state
WHERE name = $name
RETURN state
