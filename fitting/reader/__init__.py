"""Fitting the reader of Latin script."""
