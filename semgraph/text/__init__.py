"""Text to sentences and tokens, and what language it is in."""
