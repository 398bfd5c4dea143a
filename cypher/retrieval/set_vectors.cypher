// Give passages their vectors. $rows: [element id, text, vector]. The text is compared, since another passage may have
// taken the element id of one that was deleted. No result.
UNWIND $rows AS row
MATCH (passage) WHERE elementId(passage) = row[0]
WITH passage, row WHERE passage.unencoded_in IS NOT NULL AND coalesce(passage.text, '') = row[1]
REMOVE passage.unencoded_in
WITH passage, row
CALL db.create.setNodeVectorProperty(passage, 'vector', row[2])
