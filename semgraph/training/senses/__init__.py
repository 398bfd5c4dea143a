"""Fit the `context` and `fast` models on SemCor. Needs PyTorch: see `python -m semgraph.training.senses --help`."""
