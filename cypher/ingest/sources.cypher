// The documents that came from some sources, or from below some folders. $collection; $sources; $folders: paths that
// end in a separator. Returns `id`, `source`, `former_source` (the one that --replace took the document from) and
// `shared_with` (others that held it too).
CALL () {
  UNWIND $sources AS source
  MATCH (document:TaggedDocument {source: source})
  USING INDEX document:TaggedDocument(source)
  RETURN document
  UNION
  UNWIND $folders AS folder
  MATCH (document:TaggedDocument)
  USING INDEX document:TaggedDocument(source)
  WHERE document.source STARTS WITH folder
  RETURN document
}
WITH document WHERE document.collection = $collection
RETURN document.id AS id, document.source AS source, document.former_source AS former_source,
  coalesce(document.shared_with, []) AS shared_with
