// Which names do the most documents use, and what are they?
// $name = "": only the names that hold these words, if any
// $limit = 4: how many names to draw, each with up to 3 documents
// $collection = "demo": the collection
// Draws each name, its commonest kind, and the documents that use it most.
MATCH (n:ProperName {collection: $collection})
WHERE $name = '' OR any(form IN n.forms WHERE ' ' + toLower(form) + ' ' CONTAINS ' ' + toLower(trim($name)) + ' ')
WITH n ORDER BY COUNT { (n)<-[:NAMES]-(:TaggedDocument) } DESC, n.text LIMIT $limit
RETURN n AS name, COLLECT {
  MATCH kind = (n)-[:IS_A]->(s:Synset)
  RETURN kind ORDER BY COUNT { (n)<-[u:NAMES]-(:TaggedDocument) WHERE s.name IN u.kinds } DESC, s.name LIMIT 1
} AS kinds, COLLECT {
  MATCH use = (d:TaggedDocument)-[u:NAMES]->(n)
  RETURN use ORDER BY size(u.starts) DESC, d.id LIMIT 3
} AS uses
