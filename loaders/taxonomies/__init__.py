"""Files of topics: tables, paths, SKOS and OBO."""
