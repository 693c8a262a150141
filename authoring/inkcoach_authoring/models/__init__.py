"""The models made from an alphabet's samples, and their versions."""
