"""Reruns two smartphone-authentication papers, tests their results, and renders the report."""
