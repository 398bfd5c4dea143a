"""The encoder, and the word and sense vectors made with it or read from files."""
