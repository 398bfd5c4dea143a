// What some groups of documents mention. $groups: lists of element ids; $thresholds: the least confidence that counts,
// by collection. Returns `group`, its position, `synset`, a name, and the counts `documents` and `mentions`.
UNWIND range(0, size($groups) - 1) AS group
UNWIND $groups[group] AS element
MATCH (document:TaggedDocument) WHERE elementId(document) = element
WITH group, document, $thresholds[document.collection] AS threshold
MATCH (document)-[mentions:MENTIONS]->(synset:Synset)
WITH group, synset, size([confidence IN mentions.confidences WHERE confidence >= threshold]) AS count
WHERE count > 0
WITH group, synset, count(*) AS documents, sum(count) AS mentions
RETURN group, synset.name AS synset, documents, mentions
ORDER BY group, synset
