// The nodes with a $label that have a $property. $key: a property, or null.
// Returns the element id `node`, the value of `key`, and whether the property `is_text`.
MATCH (node:$($label))
WHERE node[$property] IS NOT NULL
RETURN elementId(node) AS node, node[$property] IS :: STRING AS is_text, node[coalesce($key, '')] AS key
