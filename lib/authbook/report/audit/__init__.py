"""Tables and figures of the audit."""
