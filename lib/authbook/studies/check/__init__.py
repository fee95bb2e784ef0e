"""The check of the record."""
