// What is stored for a batch of input. $collection; $ids; $files: the sources of documents that are whole files.
// Returns `id`, `source`, `whole_file`, `text`, `annotation`, `has_graph` and `fields`: [name, value] for each
// property that the input wrote.
CALL () {
  UNWIND $ids AS id
  MATCH (document:TaggedDocument {collection: $collection, id: id})
  RETURN document
  UNION
  UNWIND $files AS file
  MATCH (document:TaggedDocument {source: file})
  USING INDEX document:TaggedDocument(source)
  WHERE document.collection = $collection AND document.whole_file
  RETURN document
}
RETURN document.id AS id, document.source AS source, document.whole_file AS whole_file, document.text AS text,
  document.annotation AS annotation, document.has_graph IS NOT NULL AS has_graph,
  [name IN document.fields | [name, document[name]]] AS fields
