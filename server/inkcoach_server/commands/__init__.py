"""The command line. Each module lists its commands in `COMMANDS` and imports heavy things only when one runs."""
