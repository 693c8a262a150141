"""How the pen moved in time: speed, impulses and fluency."""
