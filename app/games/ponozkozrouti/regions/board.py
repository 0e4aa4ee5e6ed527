"""The floor, and each of its cells with what lies, stands and may be tapped on it."""

from msgspec import Struct

from app.games.ponozkozrouti.floor import CELLS, LAIRS, NEXT_TO, PLACES, Cell, Monster, Tile
from app.games.ponozkozrouti.socks import Pair, Sock
from app.games.ponozkozrouti.view import HuntView
from app.games.ponozkozrouti.watching import Cue
from app.games.protocol import Colour
from app.games.regions import Region, Seen


class Lair(Struct, frozen=True, tag="lair"):
    monster: Monster
    socks: tuple[Sock, ...]


class Face(Struct, frozen=True, tag="face"):
    tile: Tile
    seen_as: str
    """`peeked`, `shown` or `faint`. Empty if it stays face up."""
    pays: Colour | None


class MonsterPiece(Struct, frozen=True, tag="monster"):
    monster: Monster
    moves: bool
    awake: bool
    covered: bool
    """Nobody knows yet whether it sleeps."""
    offered: bool
    """To be picked, or lifted if it is covered."""


class ElfPiece(Struct, frozen=True, tag="elf"):
    colour: Colour
    moves: bool
    pairs: tuple[Pair, ...]
    smelly: bool
    shines: bool
    may_search: bool
    gift: str | None
    """The first of the socks that it could be given."""


class Peek(Struct, frozen=True):
    look: str
    """The button's classes."""
    monster_at: Cell
    swaps: tuple[tuple[str, ...], ...] | None

    @property
    def around(self) -> tuple[Cell, ...]:
        return NEXT_TO[self.monster_at]


class Square(Region, frozen=True):
    macro = "floor.square"
    cell: Cell
    lies: Lair | Face | None = None
    stands: MonsterPiece | ElfPiece | None = None
    watched: bool = False
    """Somebody else is looking under it."""
    move: str | None = None
    """The classes of the button that leads here."""
    peek: Peek | None = None


class Fittings(Region, frozen=True):
    """What the second season's rules put on the floor."""

    macro = "season_two.fittings"
    drum: tuple[Sock, ...] | None
    tunnelled: tuple[Cell, ...] | None
    deciding: bool
    line: tuple[Sock, ...]
    wanted: tuple[Sock, ...]
    homing: tuple[tuple[Colour, Monster], ...]
    hint: str | None
    places = PLACES


class Floor(Region, frozen=True):
    macro = "floor.floor"
    step: str
    mover: str | None
    has_places: bool
    has_drum: bool
    cues: tuple[tuple[Colour, Cue], ...]
    opening: str | None
    """In the first round: for whom the story is told."""
    gentle: bool
    trails: tuple[tuple[Monster, tuple[Cell, ...]], ...] | None
    """Together: the way of each monster, from where it stands."""
    covers: tuple[tuple[str, str], ...]
    """On a shared device: each secret, and the occasion for which its cover stays open."""
    places = PLACES


_BARE = {cell: Square(cell) for cell in CELLS}
_WITH_FITTINGS = frozenset({"washer", "tunnels", "line", "boomerang"})


def board(play: Seen[HuntView]) -> list[Region]:
    view, offer, mover = play.view, play.view.offer, _mover(play.view)
    deciding = bool(play.actions) and view.step in ("awake", "dozing")
    peeks_at_once = view.step == "dozing" and not view.picks_a_deed
    trails = [(each, (view.monsters[each], *path)) for each, path in view.plans.items() if path]
    floor = Floor(
        step=view.step,
        mover=mover,
        has_places=bool(
            offer.peeks and peeks_at_once if deciding else offer.monsters or offer.moves
        ),
        has_drum="washer" in view.rules,
        cues=tuple(view.cues.items()),
        opening=("children" if view.for_children else "") if view.first_round else None,
        gentle="gentle" in view.rules,
        trails=tuple(trails) if view.plans else None,
        covers=_covers(view) if play.actions and play.shared and not view.team else (),
    )
    lies, stands = _lying(view), _standing(view, mover)
    watched = [cell for cell in view.looked_at if cell not in view.peeked]
    moves = dict.fromkeys(offer.moves, "glow to-move") if deciding else _moves(view)
    peeks = {}
    if deciding and view.monster:
        look = "glow" if peeks_at_once else "glow to-peek"
        swaps = offer.swaps if "swap" in view.rules else None
        peeks = dict.fromkeys(offer.peeks, Peek(look, view.monsters[view.monster], swaps))
    squares = _BARE.copy()
    for cell in {*lies, *stands, *watched, *moves, *peeks}:
        taps = moves.get(cell), peeks.get(cell)
        squares[cell] = Square(cell, lies.get(cell), stands.get(cell), cell in watched, *taps)
    fittings = [] if _WITH_FITTINGS.isdisjoint(view.rules) else [_fittings(view)]
    return [floor, *squares.values(), *fittings]


def uses(play: Seen[HuntView]) -> str:
    view = play.view
    return " ".join((*view.rules, "king") if "king" in view.monsters else view.rules)


def _mover(view: HuntView) -> str | None:
    runs = view.step == "peeking" and len(view.actions) > 1
    if view.step in ("move-monster", "lift", "dozing") or (view.awake and not runs):
        return view.monster
    return None if view.step in ("roll", "choose-monster", "over") else view.turn


def _lying(view: HuntView) -> dict[Cell, Lair | Face]:
    lies: dict[Cell, Lair | Face] = {LAIRS[m]: Lair(m, socks) for m, socks in view.lairs.items()}
    layers = {"": view.face_up, "faint": view.faint, "shown": view.shown, "peeked": view.peeked}
    for seen_as, faces in layers.items():
        for cell, tile in faces.items():
            lies[cell] = Face(tile, seen_as, view.finds.get(cell))
    return lies


def _standing(view: HuntView, mover: str | None) -> dict[Cell, MonsterPiece | ElfPiece]:
    """On a cell with several, the first monster is shown, or else the first elf."""
    stands: dict[Cell, MonsterPiece | ElfPiece] = {}
    offer = view.offer
    for monster, cell in view.monsters.items():
        awake = view.awake if monster == view.monster else monster == "king"
        covered = monster == mover and view.step == "lift"
        offered = bool(view.actions) if covered else monster in offer.monsters
        stands.setdefault(cell, MonsterPiece(monster, monster == mover, awake, covered, offered))
    gifts = {gift[0]: gift[1] for gift in reversed(offer.gifts)}
    for colour, elf in view.elves.items():
        moves, smelly = colour == mover, colour == view.smelly
        shines, searches = moves and view.step == "shining", moves and "search" in offer.verbs
        piece = ElfPiece(colour, moves, elf.pairs, smelly, shines, searches, gifts.get(colour))
        stands.setdefault(elf.cell, piece)
    return stands


def _moves(view: HuntView) -> dict[Cell, str]:
    """Where the turn would just end, nothing glows, unless there is nowhere else to go."""
    moves = view.offer.moves
    idle = "idle" if len(moves) > len(view.idle) else "glow idle"
    return {cell: idle if cell in view.idle else "glow" for cell in moves}


def _covers(view: HuntView) -> tuple[tuple[str, str], ...]:
    faint = (("faint", view.turn),) if view.faint else ()
    return (*faint, ("peek", view.turn + "".join(view.looked_at))) if view.peeked else faint


def _fittings(view: HuntView) -> Fittings:
    verbs = view.offer.verbs
    hints = {
        "wash": "wash" in verbs,
        "hang": "hang" in verbs,
        "crawl": view.tunnelled and view.step == "move-elf",
    }
    return Fittings(
        drum=view.drum if "washer" in view.rules else None,
        tunnelled=view.tunnelled if "tunnels" in view.rules else None,
        deciding=view.step == "awake",
        line=view.line,
        wanted=tuple(view.trades.values()),
        homing=view.homing,
        hint=next((hint for hint, fits in hints.items() if fits), None),
    )
