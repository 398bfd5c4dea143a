// What is a document about?
// $id = "otters": the document
// $limit = 4: how many of its strongest chains to draw, each with up to 5 senses
// $collection = "demo": the collection
// Draws the document, its chains and their members. A document with no chain is drawn with its commonest senses.
MATCH (d:TaggedDocument {collection: $collection, id: $id})
OPTIONAL MATCH chain = (d)-[:HAS_CHAIN]->(c:LexicalChain)
WITH d, chain, c ORDER BY c.strength DESC, c.start LIMIT $limit
RETURN coalesce(chain, d) AS chain, COLLECT {
  MATCH member = (c)-[m:MEMBER]->(s:Synset)
  RETURN member ORDER BY size(m.starts) DESC, s.name LIMIT 5
} + COLLECT {
  MATCH member = (d)-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s:Synset) WHERE c IS NULL
  RETURN member ORDER BY m.count DESC, m.starts[0] LIMIT 8
} AS members
