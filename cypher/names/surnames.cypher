// Who has each of some $surnames. $collection. Returns `surname`, `bearers`, the keys of up to two people whose full
// names end in it, and `holders`, those of the nodes that its uses alone lead to.
UNWIND $surnames AS surname
WITH surname, COLLECT {
  MATCH (name:ProperName {collection: $collection, last_word: surname})
  USING INDEX SEEK name:ProperName(collection, last_word)
  RETURN name
} AS names
RETURN surname, COLLECT {
  UNWIND names AS name
  WITH name WHERE name.key <> surname AND EXISTS { (name)<-[:NAMES {role: 'full'}]-() }
  RETURN name.key LIMIT 2
} AS bearers, [name IN names WHERE name.has_short | name.key] AS holders
