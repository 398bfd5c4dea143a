// Make or change some MATCHES. $collection; $topics: [name, matches], a match being [id, score, basis, why, starts,
// ends]. No result.
UNWIND $topics AS row
MATCH (topic:SearchTopic {collection: $collection, name: row[0]})
USING INDEX SEEK topic:SearchTopic(collection, name)
UNWIND row[1] AS found
MATCH (document:TaggedDocument {collection: $collection, id: found[0]})
MERGE (document)-[edge:MATCHES]->(topic)
SET edge += {score: found[1], basis: found[2], why: found[3], starts: found[4], ends: found[5]}
