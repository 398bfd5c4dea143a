// The blocks of the word index that hold some of $ids, and other documents too. $collection; $version.
// Returns `stamp`, and which of the `ids` it holds.
MATCH (block:SemgraphWordIndex {collection: $collection, version: $version})
WITH block, [id IN block.ids WHERE id IN $ids] AS ids
WHERE 0 < size(ids) < size(block.ids)
RETURN block.stamp AS stamp, ids
