// Which chains does FLLC II make of these words?
// $words = "dog wolf fox car truck violin": synset names, or any text, whose words take their first sense
// $id = "": for `semgraph query` and `browse`, a document to take the senses from
// $limit = 300: the most senses to take from the document
// $collection = "demo": the document's collection
// Draws each chain's senses, each joined to an earlier one. Past 12 chains, senses that stand alone are left out.
// A row has the number of the `chain`, its `synsets`, and in the Browser a `drawing`.
// Stop words, and words that WordNet lacks, are in no chain.
WITH COLLECT {
  UNWIND split(toLower($words), ' ') AS word
  OPTIONAL MATCH (named:Synset {name: word})
  WITH named, CASE WHEN named IS NOT NULL OR EXISTS { (:Lemma {form: word}) } THEN [word]
    ELSE COLLECT { MATCH (l:Lemma) WHERE word IN l.inflections RETURN l.form } END AS forms
  WITH coalesce(named, COLLECT {
    UNWIND forms AS form
    MATCH (:Lemma {form: form})-[w:SENSE]->(s:Synset)
    RETURN s ORDER BY CASE s.pos WHEN 'n' THEN 0 WHEN 'v' THEN 1 WHEN 'r' THEN 3 ELSE 2 END, w.rank
  }[0]) AS s
  WHERE s IS NOT NULL
  WITH s, [step = (s)-[:HYPERNYM|HYPONYM|INSTANCE_HYPERNYM|INSTANCE_HYPONYM
    |MEMBER_HOLONYM|MEMBER_MERONYM|SUBSTANCE_HOLONYM|SUBSTANCE_MERONYM|PART_HOLONYM|PART_MERONYM|ATTRIBUTE|ENTAILMENT
    |CAUSE|ALSO_SEE|VERB_GROUP|SIMILAR_TO|TOPIC_DOMAIN|REGION_DOMAIN|USAGE_DOMAIN]->(:Synset) | step] AS steps
  RETURN {synset: s, steps: steps, related: [s] + [step IN steps | nodes(step)[1]]}
} AS senses
WITH reduce(chains = [sense IN senses[..1] | [sense]], sense IN tail(senses) |
  CASE WHEN any(member IN last(chains) WHERE any(near IN sense.related WHERE near IN member.related))
    THEN chains[..-1] + [last(chains) + sense]
    ELSE chains + [[sense]] END) AS chains
WITH chains, size(chains) > 12 AND any(members IN chains WHERE any(m IN members WHERE m.synset <> members[0].synset))
  AS is_crowded
UNWIND range(1, size(chains)) AS chain
WITH is_crowded, chain, chains[chain - 1] AS members
RETURN chain, [member IN members | member.synset.name] AS synsets,
  COLLECT { UNWIND members AS member WITH member WHERE NOT is_crowded RETURN DISTINCT member.synset }
  + COLLECT {
    UNWIND range(1, size(members) - 1) AS at
    UNWIND COLLECT {
      UNWIND members[..at] AS other
      UNWIND [near IN members[at].related WHERE near IN other.related] AS near
      WITH near, [end IN [members[at], other] WHERE end.synset <> near |
        [step IN end.steps WHERE nodes(step)[1] = near][0]] AS way
      RETURN way
      ORDER BY size(way), any(step IN way WHERE type(relationships(step)[0]) <> 'HYPERNYM'), near.name LIMIT 1
    }[0] AS step
    RETURN DISTINCT step
  } AS drawing
