// Delete the node that makes the database a store. No result.
MATCH (store:SemgraphStore)
DETACH DELETE store
