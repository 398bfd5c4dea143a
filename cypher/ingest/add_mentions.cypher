// $collection; $documents: [id, revision, its first edge, its last]. $edges has columns, which cost less to send than a
// list for each edge: `synsets`, the distinct ids; per edge, its `slots` in those and the `bounds` of its mentions; and
// per mention, `starts`, `ends`, `keys`, `confidences`, `sentences`, `positions` and `negated`. No result.
CYPHER replan=skip
WITH COLLECT { UNWIND $edges.synsets AS id OPTIONAL MATCH (synset:Synset {id: id}) RETURN synset } AS synsets
UNWIND $documents AS row
MATCH (document:TaggedDocument {collection: $collection, id: row[0]})
USING INDEX SEEK document:TaggedDocument(collection, id)
UNWIND range(row[2], row[3]) AS edge
WITH document, row[1] AS revision, synsets[$edges.slots[edge]] AS synset, $edges.bounds[edge] AS first,
  $edges.bounds[edge + 1] AS end
WHERE synset IS NOT NULL
CREATE (document)-[:MENTIONS {
  revision: revision, count: end - first, confidences: $edges.confidences[first..end],
  negated: $edges.negated[first..end], starts: $edges.starts[first..end], ends: $edges.ends[first..end],
  keys: $edges.keys[first..end], sentences: $edges.sentences[first..end], positions: $edges.positions[first..end]
}]->(synset)
