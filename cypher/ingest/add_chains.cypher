// $collection; $rows: {document, start, end, size, strength, vector, representative, members: [[synset id, starts,
// ends], ...]}. No result.
CYPHER replan=skip
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row.document})
USING INDEX SEEK document:TaggedDocument(collection, id)
MATCH (representative:Synset {id: row.representative})
CREATE (document)-[:HAS_CHAIN]->(chain:LexicalChain {
  start: row.start, end: row.end, size: row.size, strength: row.strength, drawn_as: representative.drawn_as
})-[:REPRESENTED_BY]->(representative)
WITH chain, row
CALL db.create.setNodeVectorProperty(chain, 'vector', row.vector)
UNWIND row.members AS member
MATCH (synset:Synset {id: member[0]})
CREATE (chain)-[:MEMBER {starts: member[1], ends: member[2]}]->(synset)
