"""Text to tokens, to a graph of candidate senses, to the cheapest path through it."""
