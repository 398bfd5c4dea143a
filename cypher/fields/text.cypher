// The documents whose field meets a condition as text, in any item. $collection; $sources: those whose columns to look
// in, or null for all documents; $property; $sign. For =, the item in lower case must match $pattern, or be $number.
// Otherwise it is ordered against $value: a text in lower case or, if $dotted is a pattern, the integers between the
// dots of the items that match it. Returns one row: `elements`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE document[$property] IS NOT NULL AND ($sources IS NULL OR document.typed_with IN $sources)
UNWIND [] + document[$property] AS item
WITH document, item, toLower(toUpper(normalize(toStringOrNull(item)))) AS text
WITH document, item, text, CASE
  WHEN $sign = '=' THEN null
  WHEN $dotted IS NULL THEN nullIf(trim(text), '')
  WHEN item IS :: FLOAT AND item = toIntegerOrNull(item) THEN [toIntegerOrNull(item)]
  WHEN text =~ $dotted THEN toIntegerList(split(text, '.')) END AS key
WHERE CASE $sign
  WHEN '=' THEN text =~ $pattern OR item = $number
  WHEN '<' THEN key < $value
  WHEN '<=' THEN key <= $value
  WHEN '>' THEN key > $value
  ELSE key >= $value END
RETURN collect(DISTINCT elementId(document)) AS elements
