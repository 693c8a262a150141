"""Pages. Each module that serves some has a `blueprint`. Views run on a pool of threads, and may block."""
