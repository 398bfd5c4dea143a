// Some topics' documents. $collection; $names. Returns `name` and `matches`: [id, score, why].
UNWIND $names AS name
MATCH (topic:SearchTopic {collection: $collection, name: name})
RETURN name, [(document:TaggedDocument)-[edge:MATCHES]->(topic) | [document.id, edge.score, edge.why]] AS matches
