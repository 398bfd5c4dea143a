// The indexes of native values. Returns the `name` of each.
SHOW RANGE INDEXES YIELD name
WHERE name STARTS WITH 'semgraph_value_'
RETURN name
