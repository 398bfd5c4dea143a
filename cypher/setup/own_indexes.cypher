// The indexes whose names mark them as semgraph's. Returns `name` and `constraint`, the one that owns it or null.
SHOW INDEXES YIELD name, owningConstraint
WHERE name STARTS WITH 'semgraph_'
RETURN name, owningConstraint AS constraint
