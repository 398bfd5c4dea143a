// Delete some of a store's nodes: up to $limit, and fewer if they have many more than $edges relationships.
// $format: the format whose labels are semgraph's. Returns how many were `deleted`.
// It keeps to the Cypher of Neo4j 5.7, where a set-up of format 1 could fail halfway.
CALL {
  MATCH (node:SenseCandidate) RETURN node
  UNION ALL MATCH (node:LexicalChain) RETURN node
  UNION ALL MATCH (node:TextPassage) WHERE $format > 1 RETURN node
  UNION ALL MATCH (node:TaggedDocument) RETURN node
  UNION ALL MATCH (node:ProperName) WHERE $format > 1 RETURN node
  UNION ALL MATCH (node:SearchTopic) WHERE $format > 1 RETURN node
  UNION ALL MATCH (node:Lemma) RETURN node
  UNION ALL MATCH (node:Synset) RETURN node
  UNION ALL MATCH (node:SemgraphCollection) RETURN node
  UNION ALL MATCH (node:SemgraphColumns) RETURN node
  UNION ALL MATCH (node:SemgraphVectors) RETURN node
  UNION ALL MATCH (node:SemgraphWordIndex) RETURN node
}
WITH node LIMIT $limit
WITH collect(node) AS nodes, sum(COUNT { (node)--() }) AS edges
UNWIND nodes[..1 + size(nodes) * $edges / (edges + 1)] AS node
DETACH DELETE node
RETURN count(*) AS deleted
