// Which path do the senses take?
// $id = "otters": the document
// $start = 0: the offset in its text to begin at
// $end = 0: the offset to stop at, if any; with one, nothing is drawn unless the graph has the word at start
// $limit = 6: how many words to draw, each with its 2 nearest rivals
// $collection = "demo": the collection
// Draws the chosen senses and their rivals, from the graph that `explain` or `ingest --keep-graph` stored.
MATCH (d:TaggedDocument {collection: $collection, id: $id})-[:HAS_CANDIDATE]->(won:ChosenSense)
WHERE won.margin IS NOT NULL AND won.start >= $start AND ($end = 0 OR won.end <= $end)
WITH d, won ORDER BY won.layer
WITH d, collect(won) AS path
WHERE $end = 0 OR path[0].start = $start
WITH d, path, [won IN path WHERE EXISTS { (won)-[:OF]->(:Synset) }][..$limit] AS words
WITH d, [won IN path WHERE words[0].layer <= won.layer <= last(words).layer] AS path
UNWIND path AS won
WITH won, path, COLLECT {
  MATCH (d)-[:HAS_CANDIDATE]->(c:SenseCandidate {chosen: false}) WHERE c.start < won.end AND c.end > won.start
  RETURN c ORDER BY c.margin, c.number LIMIT 2
} AS rivals
RETURN won, rivals, [(won)-[step:CHOSEN_NEXT]->(next) WHERE next IN path | step] AS step,
  [rival IN rivals | [(rival)-[other:NEXT]-(next) WHERE next IN path | other]] AS other_steps
ORDER BY won.layer
