// Flag topics whose MATCHES have to be worked out again. $collection; $names. No result.
WITH randomUUID() AS token
UNWIND $names AS name
MATCH (topic:SearchTopic {collection: $collection, name: name})
USING INDEX SEEK topic:SearchTopic(collection, name)
SET topic.outdated = token
