"""Similar documents, labels, clusters, concepts and explanations, from what is stored."""
