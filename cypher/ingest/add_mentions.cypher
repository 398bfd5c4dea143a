// $collection; $rows: [document id, revision, [[synset id, starts, ends, keys, confidences, sentences, positions,
// negated], ...]]. No result.
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row[0]})
UNWIND row[2] AS mention
MATCH (synset:Synset {id: mention[0]})
CREATE (document)-[:MENTIONS {
  revision: row[1], count: size(mention[1]), confidences: mention[4], negated: mention[7],
  starts: mention[1], ends: mention[2], keys: mention[3], sentences: mention[5], positions: mention[6]
}]->(synset)
