"""Runs fits in worker processes and remembers their results."""
