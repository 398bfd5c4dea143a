// Count concepts in groups of documents. $concepts: {synsets, rolled_up}, where the hyponyms of one that is rolled up
// count for it; $groups_of: the groups of each document, by element id; $thresholds: the least confidence that counts,
// by collection. Returns a concept's first `synset`, `group`, `documents`, a count, and `keys`, the sense key of each
// mention. $with_names: a name counts for its kind, with its text as the key.
UNWIND $concepts AS concept
UNWIND concept.synsets AS name
MATCH (root:Synset {name: name})
CALL (root, concept) {
  RETURN root AS hyponym
  UNION
  UNWIND CASE WHEN concept.rolled_up THEN [root] ELSE [] END AS top
  MATCH (top)-[:HYPONYM|INSTANCE_HYPONYM*1..]->(hyponym:Synset)
  RETURN DISTINCT hyponym
}
CALL (hyponym) {
  MATCH (hyponym)<-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]-(document:TaggedDocument)
  WITH document, coalesce(mentions.keys, []) AS keys, mentions.confidences AS confidences,
    $thresholds[document.collection] AS threshold
  WHERE threshold IS NOT NULL
  RETURN document, [at IN range(0, size(keys) - 1) WHERE confidences[at] >= threshold | keys[at]] AS keys
  UNION ALL
  UNWIND [(hyponym)<-[is_a:IS_A]-(name) WHERE $with_names AND is_a.found | name] AS name
  MATCH (name)<-[uses:NAMES WHERE uses.revision IS NOT NULL]-(document:TaggedDocument)
  RETURN document,
    [at IN range(0, size(coalesce(uses.kinds, [])) - 1)
      WHERE uses.kinds[at] = hyponym.name AND NOT uses.tagged[at] | name.text] AS keys
}
UNWIND $groups_of[elementId(document)] AS group
UNWIND keys AS key
RETURN concept.synsets[0] AS synset, group, count(DISTINCT document) AS documents, collect(key) AS keys
