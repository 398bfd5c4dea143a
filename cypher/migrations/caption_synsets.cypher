// $rows: [a synset's name, its caption]. No result.
UNWIND $rows AS row
MATCH (synset:Synset {name: row[0]})
SET synset.drawn_as = row[1]
