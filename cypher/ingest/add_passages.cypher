// $collection; $rows: {document, start, end, text, vector}. No result.
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row.document})
CREATE (document)-[:HAS_PASSAGE]->(passage:TextPassage {start: row.start, end: row.end, text: row.text})
WITH passage, row
CALL db.create.setNodeVectorProperty(passage, 'vector', row.vector)
