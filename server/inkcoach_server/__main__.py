"""`python -m inkcoach_server` is the `inkcoach` command."""

from inkcoach_server.cli import main

main(prog_name="inkcoach")
