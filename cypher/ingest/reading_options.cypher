// How some files were last read. $collection; $sources. Returns `source` and `options`, such as ['--id-field ref'].
UNWIND $sources AS source
CALL (source) {
  MATCH (document:TaggedDocument {source: source})
  USING INDEX document:TaggedDocument(source)
  WHERE document.collection = $collection
  RETURN coalesce(document.read_with, []) AS options LIMIT 1
}
RETURN source, options
