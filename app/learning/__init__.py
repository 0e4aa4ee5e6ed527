"""What a child knows, and which question comes next. Pure."""
