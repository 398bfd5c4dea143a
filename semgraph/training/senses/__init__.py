"""Fit the `context` and `fast` models. Needs PyTorch: see `python -m semgraph.training.senses --help`."""
