// $rows: [a word's form, its inflections]. No result.
UNWIND $rows AS row
MATCH (lemma:Lemma {form: row[0]})
SET lemma.inflections = row[1]
