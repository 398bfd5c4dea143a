// Link topics to the synsets of their terms, and to no others. $collection; $topics: {name, synsets}. No result.
UNWIND $topics AS row
MATCH (topic:SearchTopic {collection: $collection, name: row.name})
USING INDEX SEEK topic:SearchTopic(collection, name)
CALL (topic, row) {
  MATCH (topic)-[edge:INCLUDES]->(synset:Synset)
  WHERE NOT synset.name IN row.synsets
  DELETE edge
}
UNWIND row.synsets AS name
MATCH (synset:Synset {name: name})
MERGE (topic)-[:INCLUDES]->(synset)
