// Give documents their words that WordNet lacks. $collection; $rows: {id, words}. No result.
UNWIND $rows AS row
MATCH (document:TaggedDocument {collection: $collection, id: row.id})
SET document.unknown_words = row.words
