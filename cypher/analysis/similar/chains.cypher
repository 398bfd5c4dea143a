// The chains nearest to $vector, by scoring all. $property: the name of a vector; $collections; $only: element ids of
// documents, or null; $except: the element id of a document to leave out, or null; $limit.
// Returns the document's `element`, `collection` and `id`, the chain's `start`, and `score`, the cosine; best first.
UNWIND $collections AS collection
MATCH (document:TaggedDocument {collection: collection})
WHERE ($only IS NULL OR elementId(document) IN $only) AND ($except IS NULL OR elementId(document) <> $except)
MATCH (document)-[:HAS_CHAIN]->(chain:LexicalChain)
WITH document, chain, coalesce(2 * vector.similarity.cosine(chain[$property], $vector) - 1, -2) AS score
ORDER BY score DESC, document.collection, document.id, chain.start LIMIT $limit
WHERE score > -2
RETURN elementId(document) AS element, document.collection AS collection, document.id AS id, chain.start AS start, score
