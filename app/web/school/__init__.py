"""The pages of a teacher and of her pupils."""
