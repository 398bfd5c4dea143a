// Give documents and chains a vector. $property; $rows: [element id, vector]. No result.
UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row[0]
CALL db.create.setNodeVectorProperty(node, $property, row[1])
