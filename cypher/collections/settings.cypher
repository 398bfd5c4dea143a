// Every collection, without counting its documents. Returns `name`, `settings` (JSON), `min_confidence`,
// `is_reannotating`, `advised` and `last_rewrite`.
MATCH (collection:SemgraphCollection)
WHERE EXISTS {
  MATCH (document:TaggedDocument {collection: collection.name})
  USING INDEX SEEK document:TaggedDocument(collection)
}
RETURN collection.name AS name, collection.settings AS settings, collection.min_confidence AS min_confidence,
  collection.reannotating IS NOT NULL AS is_reannotating, collection.advised AS advised,
  collection.last_rewrite AS last_rewrite
ORDER BY name
