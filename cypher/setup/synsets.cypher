// $rows: the properties of new synsets. No result.
UNWIND $rows AS row
CREATE (synset:Synset)
SET synset = row
