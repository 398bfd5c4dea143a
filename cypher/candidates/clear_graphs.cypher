// Remove documents' stored sense graphs. $collection; $ids. No result.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
REMOVE document.has_graph
WITH document
MATCH (document)-[:HAS_CANDIDATE]->(candidate:SenseCandidate)
DETACH DELETE candidate
