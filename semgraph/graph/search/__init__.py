"""From the terms that a user types to the documents that match them."""
