// What do your topics hold, and which documents match them best?
// $topic = "": a topic; without one, those at the top
// $limit = 3: how many topics to draw, each with up to 4 subtopics or senses and 3 documents
// $collection = "demo": the collection
// Draws each topic, what it includes, and its best documents.
MATCH (t:SearchTopic {collection: $collection})
WHERE toLower(t.name) = toLower(trim($topic)) OR $topic = '' AND NOT (:SearchTopic)-[:INCLUDES]->(t)
WITH t ORDER BY COUNT { (t)<-[:MATCHES]-(:TaggedDocument) } DESC, t.name LIMIT $limit
RETURN t AS topic, COLLECT {
  MATCH part = (t)-[:INCLUDES]->(below)
  RETURN part ORDER BY below:Synset, below.name LIMIT 4
} AS parts, COLLECT {
  MATCH best = (d:TaggedDocument)-[m:MATCHES]->(t)
  RETURN best ORDER BY m.score DESC, d.id LIMIT 3
} AS documents
