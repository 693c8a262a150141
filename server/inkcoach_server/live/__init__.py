"""What a web process holds in memory for its sockets. Unless a docstring says otherwise, it runs on the event loop."""
