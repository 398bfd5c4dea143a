// Remove topics, with their matches and marks. $collection; $names. No result.
UNWIND $names AS name
MATCH (topic:SearchTopic {collection: $collection, name: name})
DETACH DELETE topic
