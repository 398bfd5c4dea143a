// The lowest and highest native value of a field. $collection; $property; $dates: whether to look at its dates, by the
// day, or at its numbers. Returns `least` and `greatest`, as text.
MATCH (document:TaggedDocument {collection: $collection})
UNWIND document[$property] AS value
WITH CASE
  WHEN $dates AND value IS :: DATE | LOCAL DATETIME | ZONED DATETIME THEN date(value)
  WHEN NOT $dates AND value IS :: INTEGER | FLOAT THEN value
END AS value
RETURN toString(min(value)) AS least, toString(max(value)) AS greatest
