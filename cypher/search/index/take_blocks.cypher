// Delete blocks of the word index. $stamps. Returns each `block` as a map of its properties.
MATCH (node:SemgraphWordIndex)
WHERE node.stamp IN $stamps
WITH node, properties(node) AS block
DETACH DELETE node
RETURN block
