// How each table and feed of a collection was last read, whichever file its route leads to now. $collection.
// Returns `owner`, the first of its documents' holders, and `options`, such as ['--id-field ref'].
MATCH (document:TaggedDocument {collection: $collection})
WHERE NOT document.whole_file AND document.holders IS NOT NULL
WITH document.holders[..2] AS route, head(collect(DISTINCT document.holders[..3])) AS owner,
  collect(DISTINCT coalesce(document.read_with, [])) AS readings
WHERE NOT [] IN readings
RETURN owner, readings[0] AS options
