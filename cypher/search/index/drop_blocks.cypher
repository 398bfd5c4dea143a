// Drop the blocks of the word index that hold any of some documents. $collection; $ids. No result.
MATCH (block:SemgraphWordIndex {collection: $collection})
WHERE any(id IN block.ids WHERE id IN $ids)
DETACH DELETE block
