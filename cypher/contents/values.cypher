// The commonest cells of a field. $collection; $property; $limit. Returns `cells`: each [cell, its documents];
// how many `different` cells there are; and how many `documents` have one.
MATCH (document:TaggedDocument {collection: $collection})
WITH document[$property] AS cell
WHERE cell IS NOT NULL
WITH cell, count(*) AS documents ORDER BY documents DESC, cell
RETURN collect([cell, documents])[..$limit] AS cells, count(*) AS different, sum(documents) AS documents
