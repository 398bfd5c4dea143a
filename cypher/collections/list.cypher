// Every collection, by name. Returns `name`, `settings` (JSON), `min_confidence` and `documents`, a count.
MATCH (collection:SemgraphCollection)
RETURN collection.name AS name, collection.settings AS settings, collection.min_confidence AS min_confidence,
  COUNT { (:TaggedDocument {collection: collection.name}) } AS documents
ORDER BY name
