// Some properties of every document. $collections; $names. Returns `element`, the node's id, and `values`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections
RETURN elementId(document) AS element, [name IN $names | document[name]] AS values
