// Some topics' marks. $collection; $names. Returns `name`; `marks`: [id, yes, random, batch], in no order; and `drawn`,
// the ids that were drawn at random.
UNWIND $names AS name
MATCH (topic:SearchTopic {collection: $collection, name: name})
RETURN name, coalesce(topic.drawn, []) AS drawn,
  [(document:TaggedDocument)-[mark:MARKED]->(topic) | [document.id, mark.yes, mark.random, mark.batch]] AS marks
