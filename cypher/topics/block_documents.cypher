// The documents of some blocks of the word index. $stamps. Returns `ids` for each block.
MATCH (block:SemgraphWordIndex)
WHERE block.stamp IN $stamps
RETURN block.ids AS ids
