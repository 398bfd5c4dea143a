// Mark the chosen path of a stored sense graph for the Browser, which styles by label and type alone.
// $collection; $id. No result.
MATCH (:TaggedDocument {collection: $collection, id: $id})-[:HAS_CANDIDATE]->(node:SenseCandidate {chosen: true})
SET node:ChosenSense
WITH node
MATCH (node)-[:NEXT]->(next:SenseCandidate {chosen: true})
CREATE (node)-[:CHOSEN_NEXT]->(next)
