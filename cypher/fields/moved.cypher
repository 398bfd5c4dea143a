// The documents that have passed to another source since their fields were read. $collection; $files: the source that
// all whole files share. Returns `id`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE document.typed_with IS NOT NULL
  AND document.typed_with <> CASE WHEN document.whole_file THEN $files ELSE document.source END
RETURN document.id AS id
