// The named vector spaces. No parameters. Returns `name`, `dimensions`, `digest`, `file` and `stage`.
MATCH (space:SemgraphVectors)
RETURN space.name AS name, space.dimensions AS dimensions, space.digest AS digest, space.file AS file,
  space.stage AS stage
ORDER BY name
