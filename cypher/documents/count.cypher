// How many documents there are. $collections. Returns one row: `inside` those collections, and `total`.
RETURN COUNT { MATCH (document:TaggedDocument) WHERE document.collection IN $collections } AS inside,
  COUNT { (:TaggedDocument) } AS total
