// Store a sense graph. $collection; $id; $nodes: {properties, synset}, where the synset's id is null for
// "no sense"; $edges: [from, to, cost], by position in $nodes; $is_whole: false for a part. No result.
MATCH (document:TaggedDocument {collection: $collection, id: $id})
SET document.has_graph = CASE WHEN $is_whole THEN true END
WITH document
UNWIND $nodes AS node
OPTIONAL MATCH (synset:Synset {id: node.synset})
CREATE (document)-[:HAS_CANDIDATE]->(candidate:SenseCandidate)
SET candidate = node.properties
FOREACH (_ IN CASE WHEN synset IS NULL THEN [] ELSE [1] END | CREATE (candidate)-[:OF]->(synset))
WITH collect(candidate) AS candidates
UNWIND $edges AS edge
WITH candidates[edge[0]] AS source, candidates[edge[1]] AS target, edge[2] AS cost
CREATE (source)-[:NEXT {cost: cost}]->(target)
