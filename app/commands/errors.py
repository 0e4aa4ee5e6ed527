"""How a command gives up."""


class CommandError(Exception):
    """Something that the person at the keyboard can put right. Shown as one line."""
