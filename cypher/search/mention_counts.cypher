// How often some senses are mentioned. $senses: [synset id, sense key]; $collections; $only: element ids, or null.
// Returns, for those that are mentioned at all: `synset`, `mentions` by any word, and `uses` of the key's own word.
UNWIND $senses AS sense
MATCH (:Synset {id: sense[0]})<-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]-(document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
RETURN sense[0] AS synset, sum(mentions.count) AS mentions,
  sum(size([key IN mentions.keys WHERE key = sense[1]])) AS uses
