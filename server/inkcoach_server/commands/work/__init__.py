"""What the commands do, imported only when one runs."""
