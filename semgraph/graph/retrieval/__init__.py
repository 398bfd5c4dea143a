"""Answer a question with passages."""
