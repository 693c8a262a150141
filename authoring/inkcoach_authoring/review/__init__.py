"""After a session: what the teacher is asked about, and what follows from her answers."""
