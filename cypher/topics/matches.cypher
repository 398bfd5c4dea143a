// Some topics' edges in full. $collection; $names. Returns `name` and `matches`: [id, score, basis, why, starts, ends].
UNWIND $names AS name
MATCH (topic:SearchTopic {collection: $collection, name: name})
USING INDEX SEEK topic:SearchTopic(collection, name)
RETURN name, [
  (document:TaggedDocument)-[edge:MATCHES]->(topic) |
  [document.id, edge.score, edge.basis, edge.why, edge.starts, edge.ends]
] AS matches
