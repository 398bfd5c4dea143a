// The $depth passages of a scope that BM25 ranks highest. $words: a Lucene query; $collections; $only: element ids of
// documents, or null. Returns one row: `found`, a list of [document's element id, passage's element id, score].
CALL db.index.fulltext.queryNodes('semgraph_passage_text', $words) YIELD node AS passage, score
MATCH (passage)<-[:HAS_PASSAGE]-(document:TaggedDocument)
WHERE ($only IS NULL OR elementId(document) IN $only) AND document.collection IN $collections
WITH document, passage, score LIMIT $depth
RETURN collect([elementId(document), elementId(passage), score]) AS found
