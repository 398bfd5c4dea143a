"""semgraph inside other tools. Each module imports its own library, so this imports none of them."""
