"""The numbers by which the two papers describe a drawing."""
