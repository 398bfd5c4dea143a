// Documents' stored sense graphs. $collection; $ids. Returns, for each that has one, `nodes` in order, as
// {element, cost, layer, next_layer}, and `edges`, as [source, target, cost] by `number`, in the order of their sources.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})-[:HAS_CANDIDATE]->(node:SenseCandidate)
WITH document, node ORDER BY node.number
WITH document, collect(node) AS nodes
RETURN [node IN nodes | node {.cost, .layer, .next_layer, element: elementId(node)}] AS nodes, COLLECT {
  UNWIND nodes AS node
  MATCH (node)-[edge:NEXT]->(next:SenseCandidate)
  RETURN [node.number, next.number, edge.cost] ORDER BY node.number
} AS edges
