"""How many pairs the elves need together, how many socks the monsters do, and how often they wake.

The numbers are tuned with `python -m benchmarks.campaign`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from app.games.ponozkozrouti.state import Rule, Strength, Team


class _Monsters(NamedTuple):
    limit: int
    wakes: int
    """In percent. One sock more or less is too coarse a step."""


GOALS = {2: 5, 3: 7, 4: 9}
"""By the number of elves."""
_STRENGTHS: dict[Strength, dict[int, _Monsters]] = {
    "easy": {2: _Monsters(9, 50), 3: _Monsters(9, 50), 4: _Monsters(10, 50)},
    "normal": {2: _Monsters(6, 47), 3: _Monsters(7, 50), 4: _Monsters(8, 50)},
    "hard": {2: _Monsters(5, 50), 3: _Monsters(6, 54), 4: _Monsters(7, 53)},
}
_ROUSES: dict[Rule, int] = {
    "rainbow": 4, "smelly": 13, "cookies": 21, "torch": 11,
    "washer": 6, "boomerang": 6, "tunnels": 9, "line": 2,
    "gentle": -12,
}  # fmt: skip
"""Each room helps the elves, so monsters wake more often. Gentle ones only eat, which no elf can
undo, so they wake less."""
_MOST_WAKEFUL = 90
_FOR_FULL_LAIRS = 1
"""With tunnels, each lair begins with a sock."""
_FOR_THE_KING = 4
"""He eats whenever the die names him."""
_MOST_MERCY = 8
HIGHEST_LIMIT = 30


def team(strength: Strength, elves: int, rules: Sequence[Rule], king_tries: int | None) -> Team:
    """`king_tries` is None without the King. Each try that he has won costs him one more sock."""
    limit, wakes = _STRENGTHS[strength][elves]
    wakes = min(wakes + sum(_ROUSES.get(rule, 0) for rule in rules), _MOST_WAKEFUL)
    limit += _FOR_FULL_LAIRS * ("tunnels" in rules)
    if king_tries is not None:
        limit += _FOR_THE_KING + min(king_tries, _MOST_MERCY)
    return Team(strength, GOALS[elves], limit, wakes, king=king_tries is not None)
