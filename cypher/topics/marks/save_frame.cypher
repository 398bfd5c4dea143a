// Record a draw. $collection; $name; $keys and $frame: byte arrays; $drawn: ids. No result.
MATCH (topic:SearchTopic {collection: $collection, name: $name})
SET topic.frame_keys = $keys, topic.frame = $frame, topic.drawn = $drawn
