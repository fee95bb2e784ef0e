"""Reads a researcher's own files."""
