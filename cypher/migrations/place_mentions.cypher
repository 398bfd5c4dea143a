// Add to documents and their MENTIONS, and give each MEMBER the `ends` of its mentions. $collection; $rows: {id,
// properties, ends: by start, mentions: [[element id, sentences, positions, negated], ...]}. No result.
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row.id})
SET document += row.properties
WITH document, row
CALL (row) {
  UNWIND row.mentions AS lists
  MATCH ()-[mentions]->() WHERE elementId(mentions) = lists[0]
  SET mentions += {sentences: lists[1], positions: lists[2], negated: lists[3]}
}
CALL (document, row) {
  MATCH (document)-[:HAS_CHAIN]->(:LexicalChain)-[member:MEMBER]->(:Synset)
  WHERE member.starts IS NOT NULL
  SET member.ends = [start IN member.starts | coalesce(row.ends[toString(start)], start)]
}
