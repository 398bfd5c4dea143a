// The $depth documents of a scope that BM25 ranks highest, of those that have a passage. $words: a Lucene query;
// $collections; $only: element ids, or null. Returns one row: `found`, a list of [document's element id, null, score].
CALL db.index.fulltext.queryNodes('semgraph_document_text', $words) YIELD node AS document, score
WHERE ($only IS NULL OR elementId(document) IN $only) AND document.collection IN $collections
  AND EXISTS { (document)-[:HAS_PASSAGE]->() }
WITH document, score LIMIT $depth
RETURN collect([elementId(document), null, score]) AS found
