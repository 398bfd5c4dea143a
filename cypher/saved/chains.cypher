// Which chains run through a document?
// $id = "otters": the document
// $limit = 20: the most rows
// $collection = "demo": the collection
// Returns each chain's `representative`, `strength`, `start`, `end` and `words`, strongest first.
MATCH (d:TaggedDocument {collection: $collection, id: $id})-[:HAS_CHAIN]->(c:LexicalChain)
WITH d, c ORDER BY c.strength DESC, c.start LIMIT $limit
MATCH (c)-[:REPRESENTED_BY]->(r:Synset)
RETURN r.name AS representative, c.strength AS strength, c.start AS start, c.end AS end, COLLECT {
  MATCH (c)-[member:MEMBER]->(:Synset)<-[m:MENTIONS WHERE m.revision IS NOT NULL]-(d)
  UNWIND [i IN range(0, coalesce(size(m.starts), 0) - 1) WHERE m.starts[i] IN member.starts] AS i
  RETURN substring(d.text, m.starts[i], m.ends[i] - m.starts[i]) ORDER BY m.starts[i]
} AS words
ORDER BY strength DESC, start
