// How many ids are stored with another text. $collection; $pairs: [id, text]. Returns `taken`.
UNWIND $pairs AS pair
MATCH (document:TaggedDocument {collection: $collection, id: pair[0]})
WHERE document.text <> pair[1]
RETURN count(*) AS taken
