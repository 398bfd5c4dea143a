// What tells whether a collection's MATCHES are up to date. $collection. Returns `has_topics`; the counts `documents`
// and `indexed`; the stamps of the word index's `blocks`, and those that the topics were `matched_with`; the
// topics that were `marked` then; and the `outdated` topics, as [name, token].
WITH EXISTS { (:SearchTopic {collection: $collection}) } AS has_topics
OPTIONAL MATCH (collection:SemgraphCollection {name: $collection})
CALL () {
  MATCH (block:SemgraphWordIndex {collection: $collection})
  WITH block ORDER BY block.stamp
  RETURN collect(block.stamp) AS blocks, sum(block.documents) AS indexed
}
RETURN has_topics, indexed, blocks, collection.matched_with AS matched_with,
  coalesce(collection.marked_topics, []) AS marked,
  CASE WHEN has_topics THEN COUNT { (:TaggedDocument {collection: $collection}) } ELSE 0 END AS documents,
  COLLECT {
    MATCH (topic:SearchTopic {collection: $collection})
    WHERE topic.outdated IS NOT NULL
    RETURN [topic.name, topic.outdated] ORDER BY topic.name
  } AS outdated
