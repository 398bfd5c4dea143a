// The collections that have topics. No parameters. Returns `collection`.
MATCH (topic:SearchTopic)
RETURN DISTINCT topic.collection AS collection
