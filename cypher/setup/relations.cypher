// $rows: [source id, [[type, target id, properties], ...]] for new relations between synsets. No result.
UNWIND $rows AS row
MATCH (source:Synset {id: row[0]})
UNWIND row[1] AS edge
MATCH (target:Synset {id: edge[1]})
CREATE (source)-[relation:$(edge[0])]->(target)
SET relation += edge[2]
