// What is stored for a batch of input. $collection; $ids; $files: the sources of documents that are whole files.
// Returns `id`, `source`, `whole_file`, `text`, `annotated_by`, `holders`, `former_holders`, `has_graph` and `fields`:
// [name, value] for each property that the input wrote.
CYPHER replan=skip
CALL () {
  UNWIND $ids AS id
  MATCH (document:TaggedDocument {collection: $collection, id: id})
  USING INDEX SEEK document:TaggedDocument(collection, id)
  RETURN document
  UNION
  UNWIND $files AS file
  MATCH (document:TaggedDocument {source: file})
  USING INDEX SEEK document:TaggedDocument(source)
  WHERE document.collection = $collection AND document.whole_file
  RETURN document
}
RETURN document.id AS id, document.source AS source, document.whole_file AS whole_file, document.text AS text,
  document.annotated_by AS annotated_by, document.holders AS holders, document.former_holders AS former_holders,
  document.has_graph IS NOT NULL AS has_graph,
  [name IN document.fields | [name, document[name]]] AS fields
