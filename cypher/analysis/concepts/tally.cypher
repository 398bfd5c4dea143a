// Count concepts in groups of documents. $concepts: {synsets, rolled_up}, where the hyponyms of one that is rolled up
// count for it; $groups_of: the groups of each document, by element id; $thresholds: the least confidence that counts,
// by collection. Returns a concept's first `synset`, `group`, `documents`, a count, and `keys`, the sense key of each
// mention.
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
MATCH (hyponym)<-[mentions:MENTIONS]-(document:TaggedDocument)
UNWIND $groups_of[elementId(document)] AS group
WITH concept.synsets[0] AS synset, group, document, coalesce(mentions.keys, []) AS keys, mentions.confidences AS confidences,
  $thresholds[document.collection] AS threshold
UNWIND [at IN range(0, size(keys) - 1) WHERE confidences[at] >= threshold | keys[at]] AS key
RETURN synset, group, count(DISTINCT document) AS documents, collect(key) AS keys
