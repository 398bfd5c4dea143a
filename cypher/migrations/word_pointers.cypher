// $rows: [source id, type, target id, {source_key, target_key}]. A pointer that is there already is kept. No result.
UNWIND $rows AS row
MATCH (source:Synset {id: row[0]}), (target:Synset {id: row[2]})
WHERE NOT EXISTS {
  MATCH (source)-[known {source_key: row[3].source_key, target_key: row[3].target_key}]->(target)
  WHERE type(known) = row[1]
}
CREATE (source)-[pointer:$(row[1])]->(target)
SET pointer += row[3]
