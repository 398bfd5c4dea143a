// Remove a vector from some nodes, and from the senses of those that are synsets. $elements; $property. No result.
UNWIND $elements AS element
MATCH (node) WHERE elementId(node) = element
REMOVE node[$property]
WITH node
MATCH (node)<-[sense:SENSE]-(:Lemma)
REMOVE sense[$property]
