// The vectors of some senses. $property; $senses: [synset id, sense key]. A sense with none of its own, or a null key,
// gets its synset's. Returns `key`, and `vector`, which may be null.
UNWIND $senses AS wanted
MATCH (synset:Synset {id: wanted[0]})
RETURN wanted[1] AS key, coalesce(
  head([(synset)<-[sense:SENSE]-(:Lemma) WHERE sense.key = wanted[1] | sense[$property]]), synset[$property]
) AS vector
