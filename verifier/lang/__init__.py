"""The program language: terms, statements and state schemas."""
