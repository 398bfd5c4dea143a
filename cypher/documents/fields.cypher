// The fields that the documents of some collections have. $collections. Returns each `property`, in order.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections
UNWIND keys(document) AS property
WITH DISTINCT property
WHERE property STARTS WITH 'meta_'
RETURN property
ORDER BY property
