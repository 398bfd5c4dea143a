// $rows: [form, [[synset id, key, rank, count], ...], inflections or null] for new words. No result.
UNWIND $rows AS row
CREATE (lemma:Lemma {form: row[0], inflections: row[2]})
WITH lemma, row
UNWIND row[1] AS sense
MATCH (synset:Synset {id: sense[0]})
CREATE (lemma)-[:SENSE {key: sense[1], rank: sense[2], count: sense[3]}]->(synset)
