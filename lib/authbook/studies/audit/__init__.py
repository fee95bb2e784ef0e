"""Both papers' methods under sound tests."""
