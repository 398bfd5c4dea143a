// $collection; $rows: {document, properties, vector, representative, members: [[synset id, starts, ends], ...]}.
// No result.
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row.document})
MATCH (representative:Synset {id: row.representative})
CREATE (document)-[:HAS_CHAIN]->(chain:LexicalChain)-[:REPRESENTED_BY]->(representative)
SET chain = row.properties, chain.drawn_as = representative.drawn_as
WITH chain, row
CALL db.create.setNodeVectorProperty(chain, 'vector', row.vector)
UNWIND row.members AS member
MATCH (synset:Synset {id: member[0]})
CREATE (chain)-[:MEMBER {starts: member[1], ends: member[2]}]->(synset)
