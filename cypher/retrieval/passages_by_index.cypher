// The $depth passages of a scope that are nearest to $vector, of the $candidates that the index proposes from the whole
// store. $collections; $only: element ids of documents, or null.
// Returns one row: `found`, a list of [document's element id, passage's element id, cosine].
CALL db.index.vector.queryNodes('semgraph_passage_vector', $candidates, $vector) YIELD node AS passage, score
MATCH (passage)<-[:HAS_PASSAGE]-(document:TaggedDocument)
WHERE ($only IS NULL OR elementId(document) IN $only) AND document.collection IN $collections
WITH document, passage, score LIMIT $depth
RETURN collect([elementId(document), elementId(passage), 2 * score - 1]) AS found
