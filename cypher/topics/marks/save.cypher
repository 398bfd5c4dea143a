// Make or change marks. $collection; $name; $marks: {id, yes, random}; $batch: the number that they share. A mark that
// changes keeps the batches of its earlier answers, which alternate, so that it can be undone. No result.
MATCH (topic:SearchTopic {collection: $collection, name: $name})
UNWIND $marks AS row
MATCH (document:TaggedDocument {collection: $collection, id: row.id})
MERGE (document)-[mark:MARKED]->(topic)
ON CREATE SET mark.random = row.random
ON MATCH SET mark.earlier = coalesce(mark.earlier, []) + coalesce(mark.batch, 0)
SET mark.yes = row.yes, mark.batch = $batch
