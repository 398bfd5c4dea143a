// Check the forms and kinds that some names may have lost, and delete the IS_A of those kinds.
// $collection; $rows: {key, forms, kinds}. Returns `key` and the `forms` that are left, for each name that lost one.
UNWIND $rows AS row
MATCH (name:ProperName {collection: $collection, key: row.key})
USING INDEX SEEK name:ProperName(collection, key)
CALL (name, row) {
  MATCH (name)-[is_a:IS_A]->(kind:Synset)
  WHERE is_a.found AND kind.name IN row.kinds AND NOT EXISTS { (name)<-[uses:NAMES]-() WHERE kind.name IN uses.kinds }
  DELETE is_a
}
WITH name, COLLECT {
  UNWIND name.forms AS form
  WITH form WHERE NOT form IN row.forms OR EXISTS { (name)<-[uses:NAMES]-() WHERE form IN uses.forms }
  RETURN form
} AS forms
WHERE size(forms) < size(name.forms)
RETURN name.key AS key, forms
