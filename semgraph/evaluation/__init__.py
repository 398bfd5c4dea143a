"""Scores on public data."""
