"""Records and rules of a school."""
