"""Documents as features: semantic tf-idf, key concepts, dispersion histograms and a scikit-learn transformer."""

from semgraph.features.dispersion import dispersion_histograms
from semgraph.features.tfidf import document_frequencies, key_concepts, tf_idf

__all__ = ["dispersion_histograms", "document_frequencies", "key_concepts", "tf_idf"]
