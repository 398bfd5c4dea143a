// What the database holds. Returns one row: `taken`, whether any of the labels of format 1 is in use, `taken_later`,
// the same for those that format 2 added, and `store`, the properties of the SemgraphStore node or null.
WITH EXISTS { (:Synset) } OR EXISTS { (:Lemma) } OR EXISTS { (:TaggedDocument) } OR EXISTS { (:LexicalChain) }
  OR EXISTS { (:SenseCandidate) } OR EXISTS { (:SemgraphCollection) } OR EXISTS { (:SemgraphVectors) } AS taken,
  EXISTS { (:TextPassage) } OR EXISTS { (:ProperName) } OR EXISTS { (:SearchTopic) } AS taken_later
OPTIONAL MATCH (store:SemgraphStore)
RETURN taken, taken_later, properties(store) AS store
ORDER BY store.format DESC LIMIT 1
