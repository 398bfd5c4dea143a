// The uses of the names that have one of some $keys, or a form or a surname with one. $collections.
// Returns the name's `key` and `text`, the document's `collection`, `id` and `size`, and the edge's `forms`, `role`
// and `negated`.
MATCH (name:ProperName)
WHERE name.collection IN $collections AND name.key IS NOT NULL
  AND (name.key IN $keys OR name.last_word IN $keys OR any(alias IN name.aliases WHERE alias IN $keys))
MATCH (name)<-[uses:NAMES WHERE uses.revision IS NOT NULL]-(document:TaggedDocument)
RETURN name.key AS key, name.text AS text, document.collection AS collection, document.id AS id,
  document.size AS size, uses.forms AS forms, uses.role AS role, uses.negated AS negated
