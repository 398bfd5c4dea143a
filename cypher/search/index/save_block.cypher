// Add a block to the word index. $properties. No result.
CREATE (block:SemgraphWordIndex {stamp: randomUUID()})
SET block += $properties
