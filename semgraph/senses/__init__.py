"""Tokens to a lattice of candidate senses, to its Viterbi path."""
