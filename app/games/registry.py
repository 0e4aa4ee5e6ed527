"""The one place outside a game's own folders that names it."""

from collections import Counter

from app.games import ponozkozrouti, raz_dva
from app.games.protocol import AnyGame

_ALL: tuple[AnyGame, ...] = (raz_dva.GAME, ponozkozrouti.GAME)

GAMES: dict[str, AnyGame] = {game.id: game for game in _ALL}

FIRST_IN_A_HOUSE = ponozkozrouti.GAME.id
"""What a new house has on its table. A house file tells of this game's campaign first."""

IN_A_CLASS = raz_dva.GAME.id
"""What a class plays. The teacher sets its seats' option `sums`."""
CLASS_OPTIONS = {"loop": "short"}
"""Nobody should spend a lesson caught in the loop."""
PUPILS_OPTIONS = {"meanwhile": "on"}
"""What a pupil's seat has, unless the teacher has chosen otherwise."""


def clashes() -> list[str]:
    """A sentence for each id or folder that two games claim."""
    claims = Counter(f"id {game.id}" for game in _ALL)
    claims.update(f"folder {game.folder}" for game in GAMES.values())
    return [f"Two games have the {claim}." for claim, count in claims.items() if count > 1]
