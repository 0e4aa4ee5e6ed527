"""A room, its seats and its lobby, as pure values: who may do what, and what follows."""
