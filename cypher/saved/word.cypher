// Which documents use which sense of a word?
// $word = "bank": a word, in any case or inflection
// $limit = 4: how many documents to draw for each sense
// $collection = "demo": the collection
// Draws the word, its senses that are mentioned, and their documents.
WITH replace(toLower(trim($word)), ' ', '_') AS typed
MATCH (l:Lemma) WHERE l.form = typed OR typed IN l.inflections
WITH l ORDER BY EXISTS {
  (l)-[w:SENSE]->()<-[m:MENTIONS WHERE m.revision IS NOT NULL]-(:TaggedDocument {collection: $collection})
    WHERE w.key IN m.keys
} DESC, l.form = typed DESC, l.form LIMIT 1
MATCH sense = (l)-[w:SENSE]->(s:Synset)
WITH sense, s, COLLECT {
  MATCH use = (d:TaggedDocument {collection: $collection})-[m:MENTIONS WHERE m.revision IS NOT NULL]->(s)
  WHERE w.key IN m.keys
  RETURN use ORDER BY m.count DESC, d.id LIMIT $limit
} AS uses
WHERE uses <> []
RETURN sense, uses ORDER BY s.name
