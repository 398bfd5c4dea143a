// How some sources were last read. $collection; $sources. Returns `source`, `options`, such as ['--id-field ref'], and
// `owner`, the first of its documents' holders, once for each machine or feed that has read that path.
UNWIND $sources AS source
MATCH (document:TaggedDocument {source: source})
USING INDEX document:TaggedDocument(source)
WHERE document.collection = $collection
WITH source, document.holders[..3] AS owner, collect(DISTINCT coalesce(document.read_with, [])) AS readings
WHERE NOT [] IN readings
RETURN source, readings[0] AS options, owner
