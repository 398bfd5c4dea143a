// Join each document to those of its nodes that have its text, and part it from any node that no longer stands for it.
// $collection; $source; $label; $property; $links: a document's `id`, and the element ids of its `nodes`. No result.
UNWIND $links AS link
MATCH (document:TaggedDocument {collection: $collection, id: link.id})
CALL (link, document) {
  MATCH (other)-[tag:TAGGED_AS]->(document)
  WHERE document.source = $source AND $label IN labels(other)
    AND NOT (elementId(other) IN link.nodes AND other[$property] = document.text)
  DELETE tag
}
UNWIND link.nodes AS id
MATCH (node) WHERE elementId(node) = id AND node[$property] = document.text
MERGE (node)-[:TAGGED_AS]->(document)
