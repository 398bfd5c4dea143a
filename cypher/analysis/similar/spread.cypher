// How widely some synsets are used in the whole store. $names. Returns `name`, `documents` and the `total` there are.
WITH COUNT { (:TaggedDocument) } AS total
UNWIND $names AS name
MATCH (synset:Synset {name: name})
RETURN name, COUNT { (synset)<-[:MENTIONS]-() } AS documents, total
