// Put topics below their parents. $collection; $topics: {name, parents}. No result.
// Without the hints, a plan made while there were few topics scans them all for each row.
UNWIND $topics AS row
MATCH (topic:SearchTopic {collection: $collection, name: row.name})
USING INDEX SEEK topic:SearchTopic(collection, name)
UNWIND row.parents AS name
MATCH (parent:SearchTopic {collection: $collection, name: name})
USING INDEX SEEK parent:SearchTopic(collection, name)
CREATE (parent)-[:INCLUDES]->(topic)
