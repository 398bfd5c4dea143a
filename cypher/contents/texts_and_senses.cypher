// Each document's text, and whether it mentions one of some senses. $collection; $keys: sense keys.
// Returns `id`, `text` and `has_sense`.
MATCH (document:TaggedDocument {collection: $collection})
RETURN document.id AS id, document.text AS text,
  EXISTS { (document)-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]->()
    WHERE any(key IN mentions.keys WHERE key IN $keys) } AS has_sense
