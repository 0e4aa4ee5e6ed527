"""Views into HTML, in the visitor's language."""
