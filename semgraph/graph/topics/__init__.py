"""The user's own topics: their definitions, and the documents that match them."""
