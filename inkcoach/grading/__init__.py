"""Judging an attempt against a letter."""
