"""A race's screen, as the values that its macros draw."""

from typing import Any

from app.games.once import once
from app.games.protocol import Colour
from app.games.raz_dva.board import BOARDS, Board, Parity, Pawn, Swamp
from app.games.raz_dva.dice import Sum
from app.games.raz_dva.fireflies import JarView
from app.games.raz_dva.layout import LAYOUTS, Layout, Place
from app.games.raz_dva.picking import Way
from app.games.raz_dva.state import Roll
from app.games.raz_dva.view import Aid, RaceView
from app.games.regions import Region, Regions, Seen
from app.learning import methods, questions
from app.learning.questions import Question

Play = Seen[RaceView]
_NEARLY_HOME = 0.85


class Doing(Region, frozen=True):
    """The prompt of those who watch."""

    macro = "prompts.doing"
    step: str
    seat: Colour


class Urge(Region, frozen=True):
    """The prompt of the player on turn."""

    macro = "prompts.urge"
    line: str
    number: int | None = None


class Advice(Region, frozen=True):
    macro = "help.advice"
    question: Question
    method: methods.Method


def prompt(play: Play) -> list[Region]:
    view = play.view
    if play.actions or view.step == "over":
        return [_urge(view)]
    return [Doing(view.step, view.turn)]


def announce(play: Play) -> list[Region]:
    """Help is for the child's own device."""
    return [] if play.view.misses or play.view.helped else [_urge(play.view)]


def _urge(view: RaceView) -> Region:
    step, question = view.step, view.question
    if step == "roll-sum":
        return Urge(_to_roll(view))
    if view.misses > 1:
        return Urge("shown")
    if question and view.cards:
        return Urge("dots" if question.answer else "no-dots")
    if aid := view.aid:
        method = question and aid != "dots" and methods.of(question)
        return Advice(question, method) if question and method else Urge(f"help-{aid}")
    if question and question.has_gap:
        return Urge("gap")
    if step == "hop" and view.hops[0]:
        return Urge("hop-on")
    if step == "roll-parity":
        return Urge(f"roll-{view.stone_parity}")
    return Urge(step, view.stone_number if step == "roll-sign" else view.number)


def _to_roll(view: RaceView) -> str:
    pawn = view.pawns[view.turn]
    if pawn.caught:
        return "roll-caught"
    return "roll-home" if view.progress[view.turn] > _NEARLY_HOME else f"roll-{pawn.stone % 3}"


class Standing(Region, frozen=True):
    macro = "play.standing"
    opening_roll: int | None
    place: int | None
    """At the finish, from 1."""
    stone: int | None
    leads: bool
    progress: float | None


def seat(play: Play, colour: Colour) -> list[Region]:
    return _standings(play.view).get(colour) or [Standing(None, None, None, False, None)]


@once
def _standings(view: RaceView) -> dict[Colour, list[Region]]:
    rolls, home, leaders, progress = view.opening_rolls, view.home, view.leaders, view.progress
    return {
        colour: [
            Standing(
                opening_roll=rolls.get(colour),
                place=home.index(colour) + 1 if colour in home else None,
                stone=None if view.step == "opening" else pawn.stone,
                leads=colour in leaders,
                progress=progress[colour],
            )
        ]
        for colour, pawn in view.pawns.items()
    }


class InASwamp(Region, frozen=True):
    swamp: Swamp

    @property
    def board(self) -> Board:
        return BOARDS[self.swamp]

    @property
    def layout(self) -> Layout:
        return LAYOUTS[self.swamp]


class Ground(InASwamp, frozen=True):
    macro = "play.ground"
    hop_to: int | None
    pairing: bool
    """A child who counts dots is about to roll for even or odd."""
    introduced: bool
    ways: tuple[Way, ...]
    taken: tuple[int, ...]
    """With ways: the stones that pawns stand on."""


class Piece(Region, frozen=True):
    macro = "play.piece"
    colour: Colour
    pawn: Pawn
    place: Place
    on_turn: bool


def board(play: Play) -> list[Region]:
    view, mine = play.view, bool(play.actions)
    step, pawns = view.step, view.pawns
    ground = Ground(
        view.swamp,
        hop_to=view.hop_to if mine else None,
        pairing=step == "roll-parity" and view.level == "dots",
        introduced=mine and step == "opening",
        ways=view.ways,
        taken=tuple(pawn.stone for pawn in pawns.values()) if view.ways else (),
    )
    return [ground, *_pieces(view)]


@once
def _pieces(view: RaceView) -> list[Piece]:
    pawns, turn = view.pawns, None if view.step == "over" else view.turn
    places = LAYOUTS[view.swamp].places(pawns)
    return [Piece(colour, pawn, places[colour], colour == turn) for colour, pawn in pawns.items()]


class Asking(Region, frozen=True):
    """Its fields mean what they do in the view."""

    macro = "play.asking"
    turn: Colour
    mine: bool
    roll: Roll | None
    sum: Sum | None
    number: int | None
    question: Question | None
    cards: tuple[int, ...]
    misses: int
    aid: Aid | None

    @property
    def method(self) -> methods.Method | None:
        return methods.of(self.question) if self.question else None


class Past(Region, frozen=True):
    macro = "question.past"
    roll: Roll

    @property
    def solved(self) -> Question | None:
        return questions.named(self.roll.question) if self.roll.question else None


class Goal(Region, frozen=True):
    macro = "play.goal"
    turn: Colour
    pictured: bool


class Picking(InASwamp, frozen=True):
    macro = "ways.picking"
    turn: Colour
    mine: bool
    offered: tuple[str, ...]
    ways: tuple[Way, ...]


class Laying(Region, frozen=True):
    macro = "hands.laying"
    mine: bool
    faces: tuple[str, ...]


class Hopping(Region, frozen=True):
    macro = "hands.hopping"
    turn: Colour
    mine: bool
    hops: tuple[int, int]


class Rolling(Region, frozen=True):
    macro = "play.rolling"
    turn: Colour
    mine: bool
    dice: tuple[str, ...]
    parity: Parity | None = None
    number: int | None = None


def tray(play: Play) -> list[Region]:
    view, mine = play.view, bool(play.actions)
    step, turn, roll = view.step, view.turn, view.roll
    if step in ("answer-sum", "answer-parity"):
        asked = view.sum, view.number, view.question, view.cards
        return [Asking(turn, mine, roll, *asked, view.misses, view.aid)]
    if step == "lay" and roll:
        return [Laying(mine, roll.faces)]
    regions: list[Region] = [Past(roll)] if roll else []
    # All see it before the first roll. A child with a device of their own hears it before theirs.
    if step == "opening" and (not roll or (mine and not play.shared)):
        regions.append(Goal(turn, pictured=not roll))
    return regions if step == "over" else [*regions, _next_step(view, mine)]


def _next_step(view: RaceView, mine: bool) -> Region:
    match view.step:
        case "roll-sum" if view.dice == "pick":
            return Rolling(view.turn, mine, ("number", "number", "number", "sign"))
        case "roll-sum":
            return Rolling(view.turn, mine, ("number", "sign", "number"))
        case "roll-sign":
            return Rolling(view.turn, mine, ("sign",), number=view.stone_number)
        case "roll-parity":
            return Rolling(view.turn, mine, ("number",), parity=view.stone_parity)
        case "pick":
            return Picking(view.swamp, view.turn, mine, view.offered, view.ways)
        case "hop":
            return Hopping(view.turn, mine, view.hops)
    return Rolling(view.turn, mine, ("number",))


class OwnSum(Region, frozen=True):
    macro = "meanwhile.panel"
    asked: Any
    jar: JarView


REGIONS: Regions = {
    "prompt": prompt,
    "announce": announce,
    "seat": seat,
    "board": board,
    "tray": tray,
    "meanwhile": lambda play: [OwnSum(play.meanwhile, play.jar)],
    "uses": lambda play: "" if play.view.swamp == "box" else play.view.swamp,
}
