// Put topics below their parents. $collection; $topics: {name, parents}. No result.
UNWIND $topics AS row
MATCH (topic:SearchTopic {collection: $collection, name: row.name})
UNWIND row.parents AS name
MATCH (parent:SearchTopic {collection: $collection, name: name})
CREATE (parent)-[:INCLUDES]->(topic)
