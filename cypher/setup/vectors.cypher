// $rows: [synset id, vector]. The procedure stores float32, half the size of a plain list. No result.
UNWIND $rows AS row
MATCH (synset:Synset {id: row[0]})
CALL db.create.setNodeVectorProperty(synset, 'vector', row[1])
