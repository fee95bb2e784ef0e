"""The ONE3A paper."""
