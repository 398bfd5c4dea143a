"""The graph in Neo4j: its set-up, writes, search, and the two algorithms as queries."""
