"""Writing documents and vector spaces into the graph."""
