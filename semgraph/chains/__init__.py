"""Senses to lexical chains."""
