// Make names or change their forms. $collection; $rows: {key, last_word, text, forms, aliases}. A null text is left as
// it is. No result.
CYPHER replan=skip
UNWIND $rows AS row
MERGE (name:ProperName {collection: $collection, key: row.key})
SET name += {text: coalesce(row.text, name.text), last_word: row.last_word, forms: row.forms, aliases: row.aliases}
