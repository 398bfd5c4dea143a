// How some sources were last read. $collection; $sources. Returns `owner`, the first of their documents' holders, and
// `options`, such as ['--id-field ref'], for each machine or feed that has read such a path.
UNWIND $sources AS source
MATCH (document:TaggedDocument {source: source})
USING INDEX document:TaggedDocument(source)
WHERE document.collection = $collection AND document.holders IS NOT NULL
WITH document.holders[..3] AS owner, collect(DISTINCT coalesce(document.read_with, [])) AS readings
WHERE NOT [] IN readings
RETURN owner, readings[0] AS options
