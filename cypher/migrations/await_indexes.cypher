// Wait until the indexes with these $names are filled. No result.
UNWIND $names AS name
CALL db.awaitIndex(name, 86400)
