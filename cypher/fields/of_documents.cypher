// The fields that some documents' input wrote. $collection; $ids; $files: the source that all whole files share.
// Returns `id`, `source`, `typed_with` (the source whose columns it was last read with), `cells`, a list of
// [field, value], and `valued`, the fields that have a native value.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
USING INDEX SEEK document:TaggedDocument(collection, id)
RETURN id, CASE WHEN document.whole_file THEN $files ELSE document.source END AS source,
  document.typed_with AS typed_with,
  [name IN coalesce(document.fields, []) WHERE name STARTS WITH 'meta_' AND document[name] IS NOT NULL |
    [substring(name, 5), document[name]]] AS cells,
  [name IN keys(document) WHERE name STARTS WITH 'value_' | substring(name, 6)] AS valued
