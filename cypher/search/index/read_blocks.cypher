// Blocks of the word index. $stamps. Returns each `block` as a map of its properties.
MATCH (block:SemgraphWordIndex)
WHERE block.stamp IN $stamps
RETURN properties(block) AS block
