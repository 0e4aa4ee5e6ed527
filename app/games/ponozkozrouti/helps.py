"""A seat's helps: a monster that moves by itself, and changing the helps in play."""

from collections.abc import Mapping

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import bot, rules
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.memory import Memory
from app.games.ponozkozrouti.state import (
    Awake,
    ChooseMonster,
    Dozing,
    Draw,
    Hunt,
    Lift,
    MoveMonster,
)
from app.games.ponozkozrouti.view import view
from app.games.protocol import Colour


def apply(hunt: Hunt, action: str, chance: Chance) -> tuple[Hunt, list[Event]]:
    """The action, and whatever that seat's monster then does by itself."""
    hunt, events = rules.apply(hunt, action, chance)
    return _let_the_monster_go(hunt, chance, events), events


def adjust(
    hunt: Hunt, seat: Colour, chosen: Mapping[str, str], chance: Chance
) -> tuple[Hunt, list[Event]]:
    """A new memory begins with the tiles that are in that seat's sight."""
    seen = {other: cells for other, cells in hunt.seen.items() if other != seat}
    if chosen.get("memory") == "on":
        sight = view(hunt, seat)
        seen[seat] = hunt.seen.get(seat, (*sight.shown, *sight.peeked))

    def now(seats: tuple[Colour, ...], name: str, value: str) -> tuple[Colour, ...]:
        among = {*seats, seat} if chosen.get(name) == value else {*seats} - {seat}
        return tuple(each for each in hunt.elves if each in among)

    hunt = replace(
        hunt,
        seen=seen,
        auto=now(hunt.auto, "monsters", "auto"),
        safe=now(hunt.safe, "safe", "on"),
        hands=now(hunt.hands, "hands", "on"),
    )
    events: list[Event] = []
    if isinstance(hunt.phase, Lift | Draw) and hunt.turn not in hunt.hands:
        gesture = "lift" if isinstance(hunt.phase, Lift) else "draw"
        hunt, events = rules.apply(hunt, gesture, chance)
    return _let_the_monster_go(hunt, chance, events), events


def _let_the_monster_go(hunt: Hunt, chance: Chance, events: list[Event]) -> Hunt:
    its_part = ChooseMonster | MoveMonster | Awake | Dozing
    while hunt.turn in hunt.auto and isinstance(hunt.phase, its_part):
        # It knows where the seat has looked, as everybody does, but not what lay there: its moves
        # would give that away, also to a stand-in.
        sight = view(hunt, hunt.turn)
        looked = Memory(dict.fromkeys(sight.faint, ""))
        action = bot.choose(replace(sight, faint={}), looked, "normal", chance)
        hunt, more = rules.apply(hunt, action, chance)
        events += more
    return hunt
