"""Routes, guards and rendering. Each route parses, calls one function and renders."""
