"""The fitted readers, of Latin and of Arabic script."""
