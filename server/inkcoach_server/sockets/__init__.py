"""Socket.IO namespaces. Each module that serves one has `register(hub)`."""
