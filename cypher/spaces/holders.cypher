// The synsets, documents and chains that have a property. $property. Returns each `element`.
MATCH (node:Synset|TaggedDocument|LexicalChain)
WHERE node[$property] IS NOT NULL
RETURN elementId(node) AS element
