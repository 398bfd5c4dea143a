// The documents that deny some match of a topic. $collection; $name. Returns `id`, and the `share` that is denied.
MATCH (:SearchTopic {collection: $collection, name: $name})<-[edge:MATCHES]-(document:TaggedDocument)
WHERE document.denials IS NOT NULL
WITH document.id AS id, edge.starts AS starts, document.denials AS denials
WITH id, starts, [start IN starts WHERE size([bound IN denials WHERE bound <= start]) % 2 = 1] AS denied
WHERE size(denied) > 0
RETURN id, 1.0 * size(denied) / size(starts) AS share
