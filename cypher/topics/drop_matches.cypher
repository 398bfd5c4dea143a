// Delete some MATCHES. $collection; $topics: [name, ids]. No result.
UNWIND $topics AS row
MATCH (topic:SearchTopic {collection: $collection, name: row[0]})
USING INDEX SEEK topic:SearchTopic(collection, name)
UNWIND row[1] AS id
CALL (id) { MATCH (document:TaggedDocument {collection: $collection, id: id}) RETURN document }
MATCH (document)-[edge:MATCHES]->(topic)
DELETE edge
