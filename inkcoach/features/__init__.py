"""Numbers that describe a drawing."""
