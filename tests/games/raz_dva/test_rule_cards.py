"""A card is on the rules page exactly when the race does what the card says."""

from collections.abc import Callable
from functools import cache
from gettext import NullTranslations
from itertools import product

import pytest
from msgspec.structs import replace

from app.games.protocol import Options
from app.games.raz_dva import GAME
from app.games.raz_dva.board import BOARDS, Board, Pawn
from app.games.raz_dva.state import RollSum
from app.web.rendering.templating import environment
from harness.race import NO_DICE, Moment, caught
from harness.screen import Screen

NAMES = ("loop", "finish", "dice", "swamp")
MIXES = list(product(("full", "short", "kind"), ("first", "all"), ("box", "pick"), BOARDS))


class Table:
    def __init__(self, room: dict[str, str]) -> None:
        self.start = GAME.start(("red", "blue"), Options(room), NO_DICE)
        self.board: Board = self.start.board

    def at(self, red: Pawn, blue: int = 0) -> Moment:
        return Moment(replace(self.start, pawns={"red": red, "blue": Pawn(blue)}, phase=RollSum()))

    def walk(self, moment: Moment, steps: int) -> Moment:
        """Up to five."""
        if self.start.dice == "box":
            return moment.roll(6, "-", 6 - steps)
        return moment.roll(6, 6, 6 - steps, "-").do(f"pick:6:{6 - steps}")

    def onto(self, stone: int, blue: int = 0) -> Moment:
        return self.walk(self.at(Pawn(stone - 1), blue), 1)


def rolls(table: Table, *faces: int | str) -> bool:
    try:
        table.at(Pawn()).roll(*faces)
    except AssertionError:
        return False
    return True


def passing_catches(table: Table) -> bool:
    return table.walk(table.at(Pawn(table.board.entrance - 1)), 2).pawn("red").caught


def only_landing_catches(table: Table) -> bool:
    return table.onto(table.board.entrance).pawn("red").caught and not passing_catches(table)


def only_the_way_out_frees(table: Table) -> bool:
    before = table.at(caught(table.board.exit - 1))
    return table.walk(before, 2).pawn("red").caught and not table.walk(before, 1).pawn("red").caught


def three_turns_free(table: Table) -> bool:
    moment = table.at(caught(table.board.entrance))
    for _ in range(5):
        assert moment.pawn("red").caught
        moment = table.walk(moment, 0)
    return not moment.pawn("red").caught


def parity_holds(table: Table) -> bool:
    stone = min(stone for stone, parity in table.board.parities.items() if parity == "even")
    landed = table.onto(stone)
    return (landed.roll(1).pawn("red").stone, landed.roll(2).events[2].path[-1]) == (
        stone,
        stone + 2,
    )


def sign_decides(table: Table) -> bool:
    stone, number = min(table.board.numbers.items())
    paths = [table.onto(stone).roll(sign).events[1].path for sign in "+-"]
    return [path[-1] for path in paths] == [stone + number, stone - number]


def logs_slide(table: Table) -> bool:
    return all(table.onto(a).pawn("red").stone == b for a, b in table.board.shortcuts.items())


def hops_as_far_again(table: Table) -> bool:
    return any(table.onto(at).pawn("red").stone == at + 1 for at in table.board.toadstools)


def flies_to_a_friend(table: Table) -> bool:
    return any(
        [table.onto(at, blue).pawn("red").stone for blue in (38, 0)] == [38, at]
        for at in table.board.owls
    )


def passing_the_finish(table: Table) -> Moment:
    return table.walk(table.at(Pawn(table.board.finish - 1)), 5)


CARDS: dict[str, Callable[[Table], bool]] = {
    "Roll three dice": lambda table: rolls(table, 1, "+", 2),
    "Pick two of three": lambda table: rolls(table, 1, 2, 3, "+"),
    "The stones EVEN and ODD": parity_holds,
    "An orange stone": sign_decides,
    "The shortcut": logs_slide,
    "The springy toadstool": hops_as_far_again,
    "The owl's stone": flies_to_a_friend,
    "Into the loop": passing_catches,
    "The easier loop": only_landing_catches,
    "The endless loop": only_the_way_out_frees,
    "The dragonfly": three_turns_free,
    "The finish!": lambda table: passing_the_finish(table).state.home == ("red",),
    "Everybody home": lambda table: passing_the_finish(table).result is None,
}


@cache
def rules_page():
    return environment("en", NullTranslations(), "").get_template("raz_dva/rules.html")


@pytest.mark.parametrize("mix", MIXES, ids="-".join)
def test_the_cards_are_the_rules_that_the_race_keeps(mix):
    table = Table(dict(zip(NAMES, mix, strict=True)))
    chosen = GAME.played_with(table.start)
    html = rules_page().render(game=GAME, token="", chosen=chosen, notice="", status=200, origin="")
    page = Screen(html)
    shown = {title for title in CARDS if f"<h2>{title}</h2>" in html.replace("&#39;", "'")}
    assert shown == {title for title, holds in CARDS.items() if holds(table)}
    drawn = {href.removeprefix("#") for href in page.values(".picture-book use", "href")}
    assert drawn <= set(page.values("[id]", "id"))
