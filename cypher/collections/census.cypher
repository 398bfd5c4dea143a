// A collection's documents, by what annotated them. $name; $in_format_1: the answer for a store that is not migrated.
// Returns `annotated_by`, which is null for those that wait to be annotated again, and `documents`, a count.
MATCH (document:TaggedDocument {collection: $name})
RETURN coalesce(document.annotated_by, CASE WHEN document.annotation IS NOT NULL THEN $in_format_1 END) AS annotated_by,
  count(*) AS documents
ORDER BY annotated_by
