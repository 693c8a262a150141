"""Models that take in one sample at a time, at a cost that does not grow."""
