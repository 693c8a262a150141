"""The web process and the command line."""
