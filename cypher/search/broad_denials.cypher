// The documents that deny some mention of one of the broad concepts. $slot: its position in `broad_denied`.
// $collection. Returns one row: the ids of those `denying`, and the `shares` of their mentions' weight that is denied.
MATCH (document:TaggedDocument)
USING INDEX SEEK document:TaggedDocument(collection, id, broad_denied)
WHERE document.collection = $collection AND document.id IS NOT NULL AND document.broad_denied IS NOT NULL
WITH document.id AS id, document.broad_denied[$slot] AS percent
WHERE percent > 0
RETURN collect(id) AS denying, collect(percent / 100.0) AS shares
