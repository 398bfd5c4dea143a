// Those of some passages that still wait for their vectors. $elements: element ids. Returns `element` and `text`.
UNWIND $elements AS element
MATCH (passage) WHERE elementId(passage) = element AND passage.unencoded_in IS NOT NULL
RETURN element, coalesce(passage.text, '') AS text
