"""What children's attempts add up to."""
