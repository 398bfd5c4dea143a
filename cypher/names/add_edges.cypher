// Link names to documents and kinds. $collection; $rows: {key, kinds, edges: [[document id, properties], ...]}.
// No result.
UNWIND $rows AS row
MATCH (name:ProperName {collection: $collection, key: row.key})
USING INDEX SEEK name:ProperName(collection, key)
CALL (name, row) {
  WITH name, [(name)-[is_a:IS_A]->(kind) WHERE is_a.found | kind.name] AS known
  UNWIND [kind IN row.kinds WHERE NOT kind IN known] AS new
  MATCH (kind:Synset {name: new})
  CREATE (name)-[:IS_A {found: true}]->(kind)
}
SET name.has_short = CASE WHEN any(edge IN row.edges WHERE edge[1].role = 'short') THEN true ELSE name.has_short END
WITH name, row
UNWIND row.edges AS edge
MATCH (document:TaggedDocument {collection: $collection, id: edge[0]})
USING INDEX SEEK document:TaggedDocument(collection, id)
CREATE (document)-[uses:NAMES]->(name)
SET uses = edge[1]
