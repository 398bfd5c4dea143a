// How the documents of some collections were read. $collections. Returns one row: the distinct `readings`, each a list
// of options such as '--text-field complaint', and whether any document has a `title` or a `label`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections
RETURN collect(DISTINCT coalesce(document.read_with, [])) AS readings, count(document.title) > 0 AS title,
  count(document.label) > 0 AS label
