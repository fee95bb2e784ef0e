"""A folder for each part of the book, as in notebooks/."""
