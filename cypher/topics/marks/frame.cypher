// A topic's sampling frame. $collection; $name. Returns the byte arrays `keys` and `frame`, or nulls before any draw.
MATCH (topic:SearchTopic {collection: $collection, name: $name})
RETURN topic.frame_keys AS keys, topic.frame AS frame
