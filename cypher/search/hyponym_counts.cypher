// Roughly how much some concepts are mentioned. $synsets: ids; $collections; $only: element ids, or null.
// Returns `synset` and `edges`: the MENTIONS edges at or below it, counted up to 1,000.
UNWIND $synsets AS id
RETURN id AS synset, COUNT {
  MATCH (:Synset {id: id})-[:HYPONYM|INSTANCE_HYPONYM*0..]->(:Synset)<-[:MENTIONS]-(document:TaggedDocument)
  WHERE document.collection IN $collections AND ($only IS NULL OR elementId(document) IN $only)
  RETURN document LIMIT 1000
} AS edges
