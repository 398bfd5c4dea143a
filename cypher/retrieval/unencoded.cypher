// Up to $limit passages that wait for their vectors. $collections. Returns one row: `elements`, their element ids.
UNWIND $collections AS collection
MATCH (passage:TextPassage {unencoded_in: collection})
WITH passage LIMIT $limit
RETURN collect(elementId(passage)) AS elements
