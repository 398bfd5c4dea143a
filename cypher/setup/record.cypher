// Record how far set-up has come. $properties: to set on the store; a null removes one. No result.
MATCH (store:SemgraphStore)
SET store += $properties
