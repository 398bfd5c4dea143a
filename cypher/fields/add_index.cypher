// Index a field's native values. $name: the index's; $property, which must be spelled out. No result.
CREATE INDEX $name IF NOT EXISTS FOR (document:TaggedDocument) ON (document.collection, document[$property])
