"""How many pairs the elves need together, and how many socks the monsters do.

The numbers are tuned with `python -m benchmarks.campaign`.
"""

from collections.abc import Sequence
from math import prod

from app.games.ponozkozrouti.state import Rule, Strength, Team

GOALS = {2: 5, 3: 7, 4: 9}
"""By the number of elves."""
LIMITS: dict[Strength, dict[int, int]] = {
    "easy": {2: 9, 3: 9, 4: 10},
    "normal": {2: 6, 3: 7, 4: 8},
    "hard": {2: 5, 3: 6, 4: 7},
}
HELP: dict[Rule, float] = {}
"""A rule that helps the elves lowers the limit to this share, so a strength keeps its meaning."""
FOR_THE_KING = 1.3
"""He eats on every turn of his, so he needs more."""
MOST_MERCY = 8
HIGHEST_LIMIT = 40


def team(strength: Strength, elves: int, rules: Sequence[Rule], king_tries: int | None) -> Team:
    """`king_tries` is None without the King. Each try that he has won costs him one more sock."""
    limit = LIMITS[strength][elves] * prod(HELP.get(rule, 1) for rule in rules)
    if king_tries is not None:
        limit = limit * FOR_THE_KING + min(king_tries, MOST_MERCY)
    return Team(strength, GOALS[elves], round(limit), king=king_tries is not None)
