// Some nodes' texts. $nodes: element ids; $property; $fields: other properties.
// Returns `node`, `text` and the fields' `values`. A node that has since gone or lost its text gives no row.
UNWIND $nodes AS id
MATCH (node) WHERE elementId(node) = id AND node[$property] IS :: STRING NOT NULL
RETURN id AS node, node[$property] AS text, [field IN $fields | node[field]] AS values
