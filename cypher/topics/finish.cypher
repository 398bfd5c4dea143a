// Record that a collection's MATCHES are up to date. $collection; $blocks: the stamps of its word index. No result.
MATCH (collection:SemgraphCollection {name: $collection})
SET collection.matched_with = $blocks
WITH collection
MATCH (topic:SearchTopic {collection: $collection})
WHERE topic.outdated IS NOT NULL
REMOVE topic.outdated
