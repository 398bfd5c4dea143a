// Which chains does FLLC II make of these words?
// $words = "dog wolf fox car truck violin": synset names, or any text, whose words take their first sense
// Returns the number of each `chain`, and its `synsets`.
WITH COLLECT {
  UNWIND split(toLower($words), ' ') AS word
  OPTIONAL MATCH (named:Synset {name: word})
  WITH coalesce(named, COLLECT {
    MATCH (:Lemma {form: word})-[w:SENSE]->(s:Synset)
    RETURN s ORDER BY CASE s.pos WHEN 'n' THEN 0 WHEN 'v' THEN 1 WHEN 'r' THEN 3 ELSE 2 END, w.rank
  }[0]) AS s
  WHERE s IS NOT NULL
  RETURN {names: [s.name], related: [s.name] + [(s)-[:HYPERNYM|HYPONYM|INSTANCE_HYPERNYM|INSTANCE_HYPONYM
    |MEMBER_HOLONYM|MEMBER_MERONYM|SUBSTANCE_HOLONYM|SUBSTANCE_MERONYM|PART_HOLONYM|PART_MERONYM|ATTRIBUTE|ENTAILMENT
    |CAUSE|ALSO_SEE|VERB_GROUP|SIMILAR_TO|TOPIC_DOMAIN|REGION_DOMAIN|USAGE_DOMAIN]->(near:Synset) | near.name]}
} AS senses
WITH reduce(chains = senses[..1], sense IN tail(senses) |
  CASE WHEN any(name IN sense.related WHERE name IN last(chains).related)
    THEN chains[..-1] + {names: last(chains).names + sense.names, related: last(chains).related + sense.related}
    ELSE chains + sense END) AS chains
UNWIND range(1, size(chains)) AS chain
RETURN chain, chains[chain - 1].names AS synsets
