// The documents annotated under other settings. $collection; $annotation: the digest of its settings. Returns `id`.
MATCH (document:TaggedDocument {collection: $collection})
WHERE document.annotation IS NULL OR document.annotation <> $annotation
RETURN document.id AS id
ORDER BY id
