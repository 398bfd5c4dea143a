// What the vectors of some documents and their chains are made from. $collection; $ids. Returns `element`,
// `mentions`: [synset id, starts, keys], and `chains`: [element id, the starts of each synset's members].
UNWIND $ids AS id
MATCH (document:TaggedDocument {collection: $collection, id: id})
RETURN elementId(document) AS element,
  [(document)-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]->(synset:Synset) |
    [synset.id, mentions.starts, mentions.keys]] AS mentions,
  [(document)-[:HAS_CHAIN]->(chain:LexicalChain) |
    [elementId(chain), [(chain)-[member:MEMBER]->(:Synset) | coalesce(member.starts, [])]]] AS chains
