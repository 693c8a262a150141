"""Fits inkcoach/grading/fusion.npz."""
