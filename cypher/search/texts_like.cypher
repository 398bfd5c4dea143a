// The documents whose whole text matches a regular expression. $pattern; $collections.
// Returns `collection`, `id`, `size`, `text` and `denials`.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections AND document.text =~ $pattern
RETURN document.collection AS collection, document.id AS id, document.size AS size, document.text AS text,
  document.denials AS denials
