// The documents of $collection with these $ids, and their chains and candidates.
// Returns each node's `element` id, and the `text` to caption it with.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
UNWIND [[document, id]]
  + [(document)-[:HAS_CHAIN]->(chain:LexicalChain)-[:REPRESENTED_BY]->(synset:Synset) | [chain, synset.name]]
  + [(document)-[:HAS_CANDIDATE]->(candidate:SenseCandidate) | [candidate, candidate.caption]] AS node
RETURN elementId(node[0]) AS element, node[1] AS text
