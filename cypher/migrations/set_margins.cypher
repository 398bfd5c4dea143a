// Give sense candidates their margins. $margins: {element, margin}. No result.
UNWIND $margins AS row
MATCH (node:SenseCandidate) WHERE elementId(node) = row.element
SET node.margin = row.margin
