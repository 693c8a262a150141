"""What several pages share, or one is too long for."""
