"""The graph in Neo4j: the connection, the schema, and the documents and collections in it."""
