// How widely some synsets are used in the whole store. $names. Returns `name`, `documents` and the `total` there are.
// It is a rough weight, so it takes the count that Neo4j keeps, in which a user's own edges are too.
WITH COUNT { (:TaggedDocument) } AS total
UNWIND $names AS name
MATCH (synset:Synset {name: name})
RETURN name, COUNT { (synset)<-[:MENTIONS]-() } AS documents, total
