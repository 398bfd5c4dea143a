// What the database holds. Returns one row: `taken`, whether any of semgraph's labels is in use, and `store`,
// the properties of the SemgraphStore node or null.
WITH EXISTS { (:Synset) } OR EXISTS { (:Lemma) } OR EXISTS { (:TaggedDocument) } OR EXISTS { (:LexicalChain) }
  OR EXISTS { (:SenseCandidate) } OR EXISTS { (:SemgraphCollection) } OR EXISTS { (:SemgraphVectors) } AS taken
OPTIONAL MATCH (store:SemgraphStore)
RETURN taken, properties(store) AS store
ORDER BY store.format DESC LIMIT 1
