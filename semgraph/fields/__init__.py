"""The fields of documents: how a column's dates and numbers are settled, and conditions and groups on them."""
