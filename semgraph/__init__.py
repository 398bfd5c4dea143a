"""A semantic store on Neo4j: WordNet senses, lexical chains and concept search."""
