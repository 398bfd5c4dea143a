// The documents whose native value is in a span. $collection; $sources: those whose columns to look in; $property.
// The value lies from $first to $last, which an index can find. Its $view lies from $low to $high, and is not
// $excluded. Returns one row: `elements`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE document[$property] >= $first AND document[$property] <= $last
  AND coalesce(document.typed_with, '') IN $sources // coalesce keeps the planner off that property's index
WITH document, document[$property] AS value
WITH document, CASE $view
  WHEN 'year' THEN localdatetime({year: value})
  WHEN 'midnight' THEN localdatetime({date: value})
  WHEN 'local' THEN localdatetime({datetime: value})
  WHEN 'utc' THEN localdatetime({datetime: datetime({datetime: value, timezone: 'Z'})})
  WHEN 'clock' THEN localtime({time: value})
  ELSE value END AS seen
WHERE seen >= $low AND seen <= $high AND ($excluded IS NULL OR seen <> $excluded)
RETURN collect(elementId(document)) AS elements
