"""What semgraph gives Neo4j Browser: a style, a guide and favourites."""
