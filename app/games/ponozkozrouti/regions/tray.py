"""The die and the bag, and the controls beside them."""

from app.games.ponozkozrouti.floor import Cell, Monster, Tile
from app.games.ponozkozrouti.socks import Sock
from app.games.ponozkozrouti.state import Face
from app.games.ponozkozrouti.view import HuntView
from app.games.protocol import Colour
from app.games.regions import Region, Seen

DEEDS = ("peek", "steal", "move", "swap")


class Shelf(Region, frozen=True):
    macro = "tray.shelf"
    die: Face | None
    bag: int


class Controls(Region, frozen=True):
    macro = "tray.controls"
    step: str
    turn: Colour
    monster: Monster | None
    monster_at: Cell | None
    """While there are deeds."""
    verbs: frozenset[str]
    """Empty for those who watch."""
    deeds: tuple[str, ...]
    seeks: bool
    """The elf has a token left."""
    looks: bool
    close_up: tuple[Tile, ...]
    drawn: tuple[Sock, ...]
    to_draw: int
    steals: tuple[tuple[str, ...], ...]
    gifts: tuple[tuple[str, ...], ...]
    takes: tuple[str, ...]
    trades: tuple[tuple[Sock, Sock], ...]


def tray(play: Seen[HuntView]) -> list[Region]:
    view, offered, elf = play.view, play.view.offer, play.view.elves.get(play.view.turn)
    deeds = _deeds(view)
    controls = Controls(
        step=view.step,
        turn=view.turn,
        monster=view.monster,
        monster_at=view.monsters[view.monster] if deeds and view.monster else None,
        verbs=offered.verbs,
        deeds=deeds,
        seeks=bool(elf and elf.tokens),
        looks=bool(view.looked_at),
        close_up=tuple(view.peeked.values()) if view.step == "peeking" else (),
        drawn=elf.drawn if elf else (),
        to_draw=view.to_draw,
        steals=offered.steals,
        gifts=offered.gifts,
        takes=offered.takes,
        trades=tuple(view.trades.items()) if "hang" in offered.verbs else (),
    )
    return [Shelf(view.die, view.bag), controls]


def offer(play: Seen[HuntView]) -> str:
    """What the tray holds. `over-4` says that there are more than four socks to pick from."""
    view, offered = play.view, play.view.offer
    socks = len(offered.takes) + len(offered.gifts)
    socks += len(view.trades) if "hang" in offered.verbs else 0
    holds = {"deeds": _deeds(view), "socks": socks, "wash": "wash" in offered.verbs}
    over = [f"over-{count}" for count in (3, 4, 5, 6, 12) if socks + len(offered.steals) > count]
    return " ".join([word for word, held in holds.items() if held] + over)


def _deeds(view: HuntView) -> tuple[str, ...]:
    """What a tap on the floor may mean."""
    return tuple(deed for deed in DEEDS if deed in view.offer.verbs) if view.picks_a_deed else ()
