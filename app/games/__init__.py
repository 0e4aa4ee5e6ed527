"""The rules. Pure: no I/O, no clock, no global random, and nothing from the rest of the app."""
