// FLLC II. A synset's related set is itself and all that the 19 relations lead to in one step. It joins the open
// chain if its set meets the union of the members' sets. $synsets: distinct ids. $mentions: positions in $synsets,
// in the text's order. $open: the positions of the members of a chain that is open already.
// Returns `joins`: a string with 1 for each mention that joins, and 0 for each that opens a chain.
WITH COLLECT {
  UNWIND $synsets AS id
  MATCH (synset:Synset {id: id})
  RETURN [(synset)-[:HYPERNYM|HYPONYM|INSTANCE_HYPERNYM|INSTANCE_HYPONYM|MEMBER_HOLONYM|MEMBER_MERONYM
    |SUBSTANCE_HOLONYM|SUBSTANCE_MERONYM|PART_HOLONYM|PART_MERONYM|ATTRIBUTE|ENTAILMENT|CAUSE|ALSO_SEE|VERB_GROUP
    |SIMILAR_TO|TOPIC_DOMAIN|REGION_DOMAIN|USAGE_DOMAIN]->(neighbour:Synset) | neighbour] + synset
} AS related
RETURN reduce(state = {open: $open, joins: ''}, at IN $mentions |
  CASE
    WHEN at IN state.open THEN {open: state.open, joins: state.joins + '1'}
    WHEN any(member IN state.open WHERE any(synset IN related[at] WHERE synset IN related[member]))
      THEN {open: [member IN state.open | member] + at, joins: state.joins + '1'}
    ELSE {open: [at], joins: state.joins + '0'}
  END).joins AS joins
