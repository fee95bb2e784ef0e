"""Simple verifiers to hold others against."""
