// The documents nearest to each of $vectors. $property: the name of a vector; $collections; $only: element ids, or
// null; $limit. The index proposes $candidates documents, which are scored exactly. If $candidates is 0, or fewer than
// $enough of them are in the scope, every document is scored.
// Returns a row for each vector: `nearest`, a list of {element, collection, id, title, label, opening, score}, best
// first. `opening` is the start of the text.
UNWIND $vectors AS wanted
CALL (wanted) {
  UNWIND CASE WHEN $candidates > 0 THEN [$candidates] ELSE [] END AS candidates
  CALL db.index.vector.queryNodes('semgraph_document_vector', candidates, wanted) YIELD node
  WHERE node.collection IN $collections AND ($only IS NULL OR elementId(node) IN $only)
  RETURN collect(node) AS proposed
}
CALL (wanted, proposed) {
  CALL (proposed) {
    UNWIND CASE WHEN size(proposed) >= $enough THEN proposed ELSE [] END AS document
    RETURN document
    UNION ALL
    UNWIND CASE WHEN size(proposed) >= $enough THEN [] ELSE $collections END AS collection
    MATCH (document:TaggedDocument {collection: collection})
    WHERE $only IS NULL OR elementId(document) IN $only
    RETURN document
  }
  // Neo4j's function gives (1 + cosine) / 2, and null for a document with no vector.
  WITH document, coalesce(2 * vector.similarity.cosine(document[$property], wanted) - 1, -2) AS score
  ORDER BY score DESC, document.collection, document.id LIMIT $limit
  WHERE score > -2
  RETURN collect(document {
    .collection, .id, .title, .label, opening: left(document.text, 200), element: elementId(document), score
  }) AS nearest
}
RETURN nearest
