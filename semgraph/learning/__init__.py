"""Classifiers and clustering over document vectors, dense or sparse."""
