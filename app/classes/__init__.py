"""A class: its list, and dealing it to tables. Pure."""
