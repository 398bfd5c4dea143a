// Note that other sources hold these documents too. $collection; $rows: [id, source]. No result.
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row[0]})
WITH document, collect(DISTINCT row[1]) AS sources, coalesce(document.shared_with, []) AS known
WITH document, known, [source IN sources WHERE source <> document.source AND NOT source IN known] AS new
WHERE size(new) > 0
SET document.shared_with = known + new
