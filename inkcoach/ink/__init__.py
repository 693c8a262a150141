"""Strokes, and what can be done to them without knowing the letter."""
