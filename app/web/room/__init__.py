"""A room's page, and the three ways of keeping it current: forms, a socket and polling."""
