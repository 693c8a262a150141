"""Alphabets, samples, review and model versions."""
