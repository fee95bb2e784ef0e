"""The record: what each study returned at full size, kept with the book."""
