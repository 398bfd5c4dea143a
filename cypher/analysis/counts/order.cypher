// Where each document of $collections stood in its input. Returns `collection`, `id`, `row_order`, which an older
// store's documents lack, and `fields`: the properties that the input wrote, in the order of its columns.
MATCH (document:TaggedDocument)
WHERE document.collection IN $collections
RETURN document.collection AS collection, document.id AS id, document.row_order AS row_order, document.fields AS fields
