// The chains nearest to $vector. $property: the name of a vector; $collections; $only: element ids of documents, or
// null; $besides: the element id of a document to leave out, or null; $limit. The index proposes $candidates chains,
// which are scored exactly. If $candidates is 0, or fewer than $enough of them are in the scope, every chain is scored.
// Returns the document's `element`, `collection` and `id`, the chain's `start`, and `score`, the cosine; best first.
CALL () {
  UNWIND CASE WHEN $candidates > 0 THEN [$candidates] ELSE [] END AS candidates
  CALL db.index.vector.queryNodes('semgraph_chain_vector', candidates, $vector) YIELD node
  MATCH (node)<-[:HAS_CHAIN]-(document:TaggedDocument)
  WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
    AND ($besides IS NULL OR elementId(document) <> $besides)
  RETURN collect({document: document, chain: node}) AS proposed
}
CALL (proposed) {
  UNWIND CASE WHEN size(proposed) >= $enough THEN proposed ELSE [] END AS pair
  RETURN pair.document AS document, pair.chain AS chain
  UNION ALL
  UNWIND CASE WHEN size(proposed) >= $enough THEN [] ELSE $collections END AS collection
  MATCH (document:TaggedDocument {collection: collection})
  WHERE ($only IS NULL OR elementId(document) IN $only) AND ($besides IS NULL OR elementId(document) <> $besides)
  MATCH (document)-[:HAS_CHAIN]->(chain:LexicalChain)
  RETURN document, chain
}
WITH document, chain, coalesce(2 * vector.similarity.cosine(chain[$property], $vector) - 1, -2) AS score
ORDER BY score DESC, document.collection, document.id, chain.start LIMIT $limit
WHERE score > -2
RETURN elementId(document) AS element, document.collection AS collection, document.id AS id, chain.start AS start, score
