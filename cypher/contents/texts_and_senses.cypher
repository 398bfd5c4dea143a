// Each document's text, and whether it mentions one of some senses. $collection; $senses: [synset, sense key] pairs.
// Returns `id`, `text` and `has_sense`.
WITH COLLECT {
  UNWIND $senses AS sense
  MATCH (:Synset {name: sense[0]})<-[mentions:MENTIONS WHERE mentions.revision IS NOT NULL]-(holder:TaggedDocument)
  WHERE sense[1] IN mentions.keys AND holder.collection = $collection
  RETURN DISTINCT holder.id
} AS holders
MATCH (document:TaggedDocument {collection: $collection})
RETURN document.id AS id, document.text AS text, document.id IN holders AS has_sense
