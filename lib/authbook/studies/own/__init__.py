"""The book's experiments on a reader's data."""
