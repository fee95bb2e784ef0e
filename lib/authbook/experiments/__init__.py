"""Experiments: settings in, tidy tables out."""
