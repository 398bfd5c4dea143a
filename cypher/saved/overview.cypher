// Which concepts hold a collection together?
// $limit = 6: how many shared nouns to draw, each with up to 3 documents
// $collection = "demo": the collection
// Draws the nouns that several documents dwell on, and those documents. In a short one, once is enough.
MATCH use = (d:TaggedDocument {collection: $collection})
  -[m:MENTIONS WHERE m.revision IS NOT NULL]->(s:Synset {pos: 'n'})
WHERE (m.count > 1 OR d.size < 25) AND NOT s.lexname IN ['noun.Tops', 'noun.time', 'noun.quantity']
WITH s, use, m, d ORDER BY m.count DESC, d.id
WITH s, collect(use) AS found
RETURN s AS concept, found[..3] AS uses
ORDER BY size(found) DESC, concept.name LIMIT $limit
