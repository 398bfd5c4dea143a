// Record that a collection's MATCHES are up to date. $collection; $blocks: the stamps of its word index; $outdated: the
// [name, token] of the topics that were worked out. One that was marked since has a new token, and keeps it. No result.
MATCH (collection:SemgraphCollection {name: $collection})
SET collection.matched_with = $blocks, collection.marked_topics = COLLECT {
  MATCH (topic:SearchTopic {collection: $collection})
  WHERE EXISTS { (topic)<-[:MARKED]-() }
  RETURN topic.name
}
WITH collection
UNWIND $outdated AS row
MATCH (topic:SearchTopic {collection: $collection, name: row[0]})
USING INDEX SEEK topic:SearchTopic(collection, name)
// A SET that reads its own property takes the node's lock first.
SET topic.outdated = CASE topic.outdated WHEN row[1] THEN null ELSE topic.outdated END
