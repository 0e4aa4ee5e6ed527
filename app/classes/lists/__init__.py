"""A teacher's list of pupils. Text becomes `rows`, their `columns` get roles, and the `proposal`
is the names that she is asked to confirm."""

LARGEST_FILE = 1024 * 1024
