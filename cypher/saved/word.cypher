// Which documents use which sense of a word?
// $word = "bank": a word in its base form
// $limit = 4: how many documents to draw for each sense
// $collection = "demo": the collection
// Draws the word, its senses that are mentioned, and their documents.
MATCH sense = (:Lemma {form: $word})-[w:SENSE]->(s:Synset)
WITH sense, s, COLLECT {
  MATCH use = (d:TaggedDocument {collection: $collection})-[m:MENTIONS]->(s)
  WHERE w.key IN m.keys
  RETURN use ORDER BY m.count DESC, d.id LIMIT $limit
} AS uses
WHERE uses <> []
RETURN sense, uses ORDER BY s.name
