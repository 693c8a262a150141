"""Inkcoach's handwriting engine."""
