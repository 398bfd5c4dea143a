// How many documents mention each of some synsets. $names; $thresholds: the least confidence that counts, for each
// collection to look in. Returns `synset` and `documents`, for those that are mentioned at all.
UNWIND $names AS name
MATCH (:Synset {name: name})<-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]-(document:TaggedDocument)
WITH name, mentions, $thresholds[document.collection] AS threshold
WHERE threshold IS NOT NULL AND any(confidence IN mentions.confidences WHERE confidence >= threshold)
RETURN name AS synset, count(*) AS documents
