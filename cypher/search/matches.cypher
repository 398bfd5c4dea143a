// The mentions behind some hits. $elements: the documents' element ids; $roots: synset ids.
// Returns `element`, `collection`, `id`, `title`, `label`, `text`, and `mentions`: those at or below a root, each
// with `paths`, the lists of synset names that lead up to one.
WITH COLLECT { UNWIND $roots AS id MATCH (root:Synset {id: id}) RETURN root } AS roots
UNWIND $elements AS element
MATCH (document:TaggedDocument) WHERE elementId(document) = element
RETURN element, document.collection AS collection, document.id AS id, document.title AS title,
  document.label AS label, document.text AS text, COLLECT {
    MATCH (document)-[mentions:MENTIONS]->(synset:Synset)
    MATCH path = (synset)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(root)
    WHERE root IN roots AND mentions.revision IS NOT NULL
    WITH mentions, collect([step IN nodes(path) | step.name]) AS paths
    RETURN mentions {.revision, .starts, .ends, .confidences, paths: paths}
  } AS mentions
