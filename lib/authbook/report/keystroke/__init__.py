"""Tables, figures and claims of ONE3A."""
