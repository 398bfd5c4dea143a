// A collection's topics. $collection. Returns `name`, `terms`, `without`, `phrases`, `parents`, `definition` and
// `marks`, a count.
MATCH (topic:SearchTopic {collection: $collection})
RETURN topic.name AS name, topic.terms AS terms, topic.without AS without, topic.phrases AS phrases,
  COLLECT { MATCH (parent:SearchTopic)-[:INCLUDES]->(topic) RETURN parent.name ORDER BY parent.name } AS parents,
  topic.definition AS definition, COUNT { (topic)<-[:MARKED]-() } AS marks
