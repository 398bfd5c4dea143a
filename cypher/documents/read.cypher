// Whole documents. $keys: [collection, id] pairs. Returns `collection`, `id`, `source`, `title`, `label`, `text`,
// `english`, `size`, `meta` ([name, value] pairs), `mentions`, `names` and `chains`. `mentions` has a list for each
// synset, which travels faster than a map.
UNWIND $keys AS key
MATCH (document:TaggedDocument {collection: key[0], id: key[1]})
RETURN document.collection AS collection, document.id AS id, document.source AS source, document.title AS title,
  document.label AS label, document.text AS text, document.english AS english, document.size AS size,
  [name IN keys(document) WHERE name STARTS WITH 'meta_' | [substring(name, 5), document[name]]] AS meta,
  [(document)-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]->(synset:Synset) |
    [mentions.revision, synset.name, mentions.starts, mentions.ends, mentions.keys, mentions.confidences,
      mentions.negated]] AS mentions,
  [(document)-[uses:NAMES WHERE uses.revision IS NOT NULL]->(:ProperName) |
    uses {.revision, .starts, .ends, .kinds}] AS names,
  [(document)-[:HAS_CHAIN]->(chain:LexicalChain)-[:REPRESENTED_BY]->(representative:Synset) |
    chain {.start, .end, .size, .strength, representative: representative.name,
      members: [(chain)-[member:MEMBER]->(synset:Synset) | [synset.name, member.starts]]}] AS chains
