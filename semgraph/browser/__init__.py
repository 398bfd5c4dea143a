"""What semgraph gives Neo4j Browser: links, a style, a guide and favourites."""
