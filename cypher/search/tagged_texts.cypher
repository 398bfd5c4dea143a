// Documents with their mentions. $keys: [collection, id] pairs; $with_vectors. Returns `collection`, `id`, `title`,
// `label`, `text`, `vector` (null unless it is asked for) and `mentions`, one for each synset.
UNWIND $keys AS key
MATCH (document:TaggedDocument {collection: key[0], id: key[1]})
RETURN document.collection AS collection, document.id AS id, document.title AS title, document.label AS label,
  document.text AS text, CASE WHEN $with_vectors THEN document.vector END AS vector,
  [(document)-[mentions:MENTIONS]->(:Synset) WHERE mentions.revision IS NOT NULL |
    mentions {.revision, .starts, .ends, .keys, .confidences}] AS mentions
