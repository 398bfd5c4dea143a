// Names, by how many documents use them. $collections; $only: the element ids of the documents that count, or null;
// $kinds: synsets of which a name must have one, or null; $limit. Returns `collection`, `text`, `forms`, the counts
// `documents` and `mentions`, and `kinds`: each [synset, how many of all its documents give that].
MATCH (name:ProperName)
WHERE name.collection IN $collections AND name.key IS NOT NULL
  AND ($kinds IS NULL OR EXISTS { (name)-[:IS_A]->(kind:Synset) WHERE kind.name IN $kinds })
MATCH (name)<-[uses:NAMES WHERE uses.revision IS NOT NULL]-(document:TaggedDocument)
WHERE ($only IS NULL OR elementId(document) IN $only)
WITH name, count(DISTINCT document) AS documents, sum(size(uses.starts)) AS mentions
ORDER BY documents DESC, mentions DESC, name.key, name.collection LIMIT $limit
RETURN name.collection AS collection, name.text AS text, name.forms AS forms, documents, mentions, COLLECT {
  MATCH (name)<-[uses:NAMES WHERE uses.revision IS NOT NULL]-(:TaggedDocument)
  UNWIND uses.kinds AS kind
  WITH kind, count(DISTINCT uses) AS count
  RETURN [kind, count]
} AS kinds
