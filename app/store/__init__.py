"""Tables and queries, stored formats, and word of changes between workers."""
