"""Children's data: exporting it, and erasing it without a trace."""
