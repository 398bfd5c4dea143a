"""Outside data in: WordNet, documents, word vectors and evaluation sets."""
