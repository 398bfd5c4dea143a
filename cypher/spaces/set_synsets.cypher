// $property; $rows: [synset id, vector, [[sense key, vector], ...]]. No result.
UNWIND $rows AS row
MATCH (synset:Synset {id: row[0]})
CALL db.create.setNodeVectorProperty(synset, $property, row[1])
UNWIND row[2] AS own
MATCH (synset)<-[sense:SENSE {key: own[0]}]-(:Lemma)
CALL db.create.setRelationshipVectorProperty(sense, $property, own[1])
