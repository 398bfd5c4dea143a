// What concepts/tally gives, read from the documents' side, where it shows if a writer got in the way. $groups_of;
// $thresholds; $with_names; $concepts_of: the concepts that each synset counts for, by name.
// Returns `synset`, `group`, `documents` and `keys`. A null `synset` stands for documents read in part.
UNWIND keys($groups_of) AS element
MATCH (document:TaggedDocument) WHERE elementId(document) = element
WITH element, document, $thresholds[document.collection] AS threshold, COLLECT {
  MATCH (document)-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]->(synset:Synset)
  RETURN mentions {.keys, .confidences, .revision, synset: synset.name}
} AS found
WITH element, document, threshold,
  [edge IN found WHERE size(edge.keys) = size(edge.confidences)] AS edges
WITH element, document, threshold, edges, reduce(sum = 0, edge IN edges | sum + size(edge.keys)) = document.size
  AND all(edge IN edges WHERE edge.revision = edges[0].revision) AS is_whole
CALL (document, edges, threshold, is_whole) {
  UNWIND CASE WHEN is_whole THEN edges ELSE [] END AS edge
  UNWIND $concepts_of[edge.synset] AS synset
  UNWIND [at IN range(0, size(edge.keys) - 1) WHERE edge.confidences[at] >= threshold | edge.keys[at]] AS key
  RETURN synset, key
  UNION ALL
  MATCH (document)-[uses:NAMES WHERE uses.revision IS NOT NULL]->(name:ProperName)
  WHERE $with_names
  UNWIND [at IN range(0, size(coalesce(uses.kinds, [])) - 1) WHERE NOT uses.tagged[at] | uses.kinds[at]] AS kind
  UNWIND $concepts_of[kind] AS synset
  RETURN synset, name.text AS key
  UNION ALL
  UNWIND CASE WHEN is_whole THEN [] ELSE [1] END AS _
  RETURN null AS synset, null AS key
}
UNWIND $groups_of[element] AS group
RETURN synset, group, count(DISTINCT element) AS documents, collect(key) AS keys
