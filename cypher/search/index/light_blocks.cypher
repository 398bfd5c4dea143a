// The blocks of the word index that weigh less than $weight, lightest first. $collection; $version.
// Returns `stamp` and `weight`.
MATCH (block:SemgraphWordIndex {collection: $collection, version: $version})
WHERE block.weight < $weight
RETURN block.stamp AS stamp, block.weight AS weight
ORDER BY weight
