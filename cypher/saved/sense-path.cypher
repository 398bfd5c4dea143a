// Which path do the senses take?
// $id = "otters": the document
// $start = 0: the offset in its text to begin at
// $limit = 6: how many words to draw, each with its 2 nearest rivals
// $collection = "demo": the collection
// Draws the chosen senses and their rivals, from the graph that `explain` or `ingest --keep-graph` stored.
MATCH (d:TaggedDocument {collection: $collection, id: $id})-[:HAS_CANDIDATE]->(won:ChosenSense)
WHERE won.start >= $start AND EXISTS { (won)-[:OF]->(:Synset) }
WITH d, won ORDER BY won.layer LIMIT $limit
WITH d, min(won.layer) AS first, max(won.layer) AS last
MATCH (d)-[:HAS_CANDIDATE]->(c:SenseCandidate) WHERE first <= c.layer <= last
WITH c, last
ORDER BY c.chosen DESC, reduce(cost = c.cost, e IN [(c)-[e:NEXT]-(:ChosenSense) | e] | cost + e.cost), c.number
WITH c.layer AS layer, last, collect(c) AS ranked WHERE ranked[0].chosen
WITH layer, last, ranked[0] AS won, ranked[1..3] AS rivals
RETURN won, rivals, [(won)-[step:CHOSEN_NEXT]->(:ChosenSense) WHERE won.next_layer <= last | step] AS step
ORDER BY layer
