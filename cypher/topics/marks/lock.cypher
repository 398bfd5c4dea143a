// Wait for others who mark a topic or draw for it. $collection; $name. Returns `name`, if there is such a topic.
MATCH (topic:SearchTopic {collection: $collection, name: $name})
SET topic.writing = true
REMOVE topic.writing
RETURN topic.name AS name
