"""The fitted methods, `context` and `fast`: from word pieces to the probability of each candidate."""
