// Record that a collection's MATCHES are up to date. $collection; $blocks: the stamps of its word index. No result.
MATCH (collection:SemgraphCollection {name: $collection})
SET collection.matched_with = $blocks, collection.marked_topics = COLLECT {
  MATCH (topic:SearchTopic {collection: $collection})
  WHERE EXISTS { (topic)<-[:MARKED]-() }
  RETURN topic.name
}
WITH collection
MATCH (topic:SearchTopic {collection: $collection})
WHERE topic.outdated IS NOT NULL
REMOVE topic.outdated
