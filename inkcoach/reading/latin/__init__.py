"""The fitted reader of Latin script."""
