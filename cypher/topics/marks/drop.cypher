// Delete some of a topic's marks. $collection; $name; $ids. No result.
MATCH (topic:SearchTopic {collection: $collection, name: $name})
UNWIND $ids AS id
MATCH (:TaggedDocument {collection: $collection, id: id})-[mark:MARKED]->(topic)
DELETE mark
