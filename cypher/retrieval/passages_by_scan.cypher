// The $depth passages of a scope that are nearest to $vector, by scoring all. $collections; $only: element ids of
// documents, or null. Returns one row: `found`, a list of [document's element id, passage's element id, cosine].
CALL () {
  UNWIND CASE WHEN $only IS NULL THEN $collections ELSE [] END AS collection
  MATCH (document:TaggedDocument {collection: collection})
  RETURN document
  UNION ALL
  UNWIND $only AS element
  MATCH (document:TaggedDocument) WHERE elementId(document) = element
  RETURN document
}
MATCH (document)-[:HAS_PASSAGE]->(passage:TextPassage)
WITH document, passage, coalesce(2 * vector.similarity.cosine(passage.vector, $vector) - 1, -1) AS cosine
ORDER BY cosine DESC, document.collection, document.id, passage.start LIMIT $depth
RETURN collect([elementId(document), elementId(passage), cosine]) AS found
