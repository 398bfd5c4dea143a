"""Models that semgraph can train."""
