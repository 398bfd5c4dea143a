// The cheapest path through a document's stored sense graph, where nodes and NEXT edges both cost. It sets `chosen`
// on the path's nodes. Each `stretch` of the graph can be solved alone. $collection; $id.
// Returns the `number` of each chosen node, in order. A tie goes to the earlier node.
MATCH (:TaggedDocument {collection: $collection, id: $id})-[:HAS_CANDIDATE]->(node:SenseCandidate)
WITH node, [(before:SenseCandidate)-[next:NEXT]->(node) | {before: before, cost: next.cost}] AS edges
ORDER BY node.number
WITH node.stretch AS stretch, node.layer AS layer, collect({node: node, edges: edges}) AS arrivals
ORDER BY layer
WITH stretch, collect({layer: layer, arrivals: arrivals}) AS layers
WITH reduce(paths = [], step IN layers |
  [path IN paths WHERE last(path.nodes).next_layer > step.layer] +
  [arrival IN step.arrivals | CASE WHEN paths = []
    THEN {cost: arrival.node.cost + coalesce(arrival.edges[0].cost, 0), nodes: [arrival.node]}
    ELSE reduce(best = null, path IN paths |
      reduce(kept = best, cost IN [edge IN arrival.edges WHERE edge.before = last(path.nodes) |
          path.cost + edge.cost + arrival.node.cost] |
        CASE WHEN kept.cost <= cost THEN kept ELSE {cost: cost, nodes: [node IN path.nodes | node] + arrival.node} END))
    END]) AS paths
UNWIND reduce(best = null, path IN paths | CASE WHEN best.cost <= path.cost THEN best ELSE path END).nodes AS node
SET node.chosen = true
RETURN node.number AS number
ORDER BY number
