// Where some documents' passages lie. $documents: element ids. Returns `document`, `passage` (an element id), `start`
// and `end`.
UNWIND $documents AS element
MATCH (document:TaggedDocument)-[:HAS_PASSAGE]->(passage:TextPassage)
WHERE elementId(document) = element
RETURN element AS document, elementId(passage) AS passage, passage.start AS start, passage.end AS end
