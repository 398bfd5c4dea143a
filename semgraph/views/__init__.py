"""Documents and results as pages, frames, plots and files. Nothing here knows Neo4j."""
