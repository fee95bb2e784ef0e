"""Identification and verification: any model, samples and protocol in, tidy scores out. Knows no paper."""
