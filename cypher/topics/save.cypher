// Make or change topics, and cut them from their parents. $collection; $topics: {name, definition, terms, without,
// phrases}. No result.
UNWIND $topics AS row
MERGE (topic:SearchTopic {collection: $collection, name: row.name})
SET topic += row {.definition, .terms, .without, .phrases}
WITH topic
MATCH (:SearchTopic)-[edge:INCLUDES]->(topic)
DELETE edge
