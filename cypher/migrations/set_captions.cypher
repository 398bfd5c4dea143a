// $rows: [a node's element id, its caption]. No result.
UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row[0]
SET node.drawn_as = row[1]
