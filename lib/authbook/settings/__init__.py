"""What notebooks there are, and what their parameters may be. Quick to import, so mistakes are refused at once."""
