// Stop a program of format 1 that opened the store before it was migrated, and so never reads the format again.
// Each of its writes begins by setting `locked` on the store, which a constraint refuses once another node with the
// store's second label has that value. No result.
MATCH (store:SemgraphStore)
SET store:SemgraphFormat2
MERGE (:SemgraphFormat2 {locked: true})
