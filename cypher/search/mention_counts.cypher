// How often some synsets are mentioned. $synsets: ids; $collections; $only: element ids, or null.
// Returns `synset` and `mentions`, for those that are mentioned at all.
UNWIND $synsets AS id
MATCH (:Synset {id: id})<-[mentions:MENTIONS]-(document:TaggedDocument)
WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
  AND mentions.revision IS NOT NULL
RETURN id AS synset, sum(mentions.count) AS mentions
