// How many documents match each topic. $collection. Returns `name` and `documents`.
MATCH (topic:SearchTopic {collection: $collection})
RETURN topic.name AS name, COUNT { (topic)<-[:MATCHES]-() } AS documents
