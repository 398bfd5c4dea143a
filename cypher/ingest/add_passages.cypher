// $collection; $rows: {document, start, end, text, vector}. A passage with a null vector is marked. No result.
CYPHER replan=skip
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row.document})
USING INDEX SEEK document:TaggedDocument(collection, id)
CREATE (document)-[:HAS_PASSAGE]->(passage:TextPassage {
  start: row.start, end: row.end, text: row.text, unencoded_in: CASE WHEN row.vector IS NULL THEN $collection END
})
WITH passage, row
WHERE row.vector IS NOT NULL
CALL db.create.setNodeVectorProperty(passage, 'vector', row.vector)
