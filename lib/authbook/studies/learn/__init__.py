"""Short lessons, which run a whole method on a little data."""
