"""Luck that a test chooses."""

from app.games.chance import Chance


def scripted(*draws: int) -> Chance:
    left = iter(draws)
    return Chance(lambda _bound: next(left))
