// Delete the node that makes the database a store, and its guard. No result.
MATCH (node:SemgraphStore|SemgraphFormat2)
DETACH DELETE node
