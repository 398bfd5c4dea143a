// Documents with their mentions. $keys: [collection, id] pairs; $with_vectors. Returns `collection`, `id`, `title`,
// `label`, `text`, `vector` (null unless it is asked for), `sentence_starts`, `denials`, `mentions`, one for each
// synset, and `names`, one for each name.
UNWIND $keys AS key
MATCH (document:TaggedDocument {collection: key[0], id: key[1]})
RETURN document.collection AS collection, document.id AS id, document.title AS title, document.label AS label,
  document.text AS text, CASE WHEN $with_vectors THEN document.vector END AS vector,
  document.sentence_starts AS sentence_starts, document.denials AS denials,
  [(document)-[uses:NAMES WHERE uses.revision IS NOT NULL]->(name:ProperName) |
    uses {.revision, .starts, .ends, .kinds, .tagged, key: name.key, text: name.text}] AS names,
  [(document)-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]->(:Synset) |
    mentions {.revision, .starts, .ends, .keys, .confidences}] AS mentions
