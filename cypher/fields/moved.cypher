// The documents that have passed to another source since their fields were read. $collection; $files: the source that
// all whole files share; $unnamed: the sources whose rows stay with the call that gave them. Returns `id`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE document.typed_with IS NOT NULL AND (document.whole_file OR NOT document.source IN $unnamed)
  AND document.typed_with <> CASE WHEN document.whole_file THEN $files ELSE document.source END
RETURN document.id AS id
