// Remove documents' mentions, matches, passages, chains and vectors, but nothing that a user added. $collection; $ids.
// No result.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
REMOVE document.vector
WITH document
CALL (document) {
  MATCH (document)-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]->(:Synset)
  DELETE mentions
}
CALL (document) {
  MATCH (document)-[matches:MATCHES]->(:SearchTopic)
  DELETE matches
}
CALL (document) {
  MATCH (document)-[:HAS_CHAIN]->(chain:LexicalChain)
  DETACH DELETE chain
}
CALL (document) {
  MATCH (document)-[:HAS_PASSAGE]->(passage:TextPassage)
  DETACH DELETE passage
}
