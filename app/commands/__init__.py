"""One module for each command of `ustolu`."""
