"""Documents as features: semantic tf-idf, key concepts, dispersion histograms and a scikit-learn transformer."""
