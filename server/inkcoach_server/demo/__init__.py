"""Simulated children, for the demonstration, the load benchmark and the fault tests. They use the real protocol."""
