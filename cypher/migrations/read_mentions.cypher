// Documents with their mentions. $collection; $ids. Returns `id`, `text` and `mentions`: {element, synset, starts,
// ends, confidences}, where `element` is the edge's id.
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
RETURN id, document.text AS text, [(document)-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]->(synset:Synset) |
  mentions {.starts, .ends, .confidences, element: elementId(mentions), synset: synset.id}] AS mentions
