"""The programs that fit the shipped weights. They are run from the checkout, and are not installed."""
