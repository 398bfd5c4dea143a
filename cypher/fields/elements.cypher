// All the documents of some collections. $collections. Returns one row: `elements`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections
RETURN collect(elementId(document)) AS elements
