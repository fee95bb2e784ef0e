"""Tables, figures and verdicts."""
