"""The fields of documents, which are stored as they were typed, read as dates and numbers and compared."""
