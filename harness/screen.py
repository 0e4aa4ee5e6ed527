"""A page or a socket's message, read by the markup of the public surface."""

import re
from functools import cached_property
from math import prod
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser


class Position(NamedTuple):
    """What everybody at the table must agree on."""

    status: str
    version: int
    turn: str | None
    pieces: dict[str, str]
    dice: list[str]


class OwnSum(NamedTuple):
    """A sum that a child is asked while others play."""

    question: str
    number: int
    right: str
    wrong: str
    """Actions, of two of its cards."""


class Screen:
    def __init__(self, html: str) -> None:
        self.html = html

    @cached_property
    def _tree(self) -> LexborHTMLParser:
        return LexborHTMLParser(self.html)

    def __repr__(self) -> str:
        return f"<{self.position if self.has('#room') else 'no #room'}, notice {self.notice!r}>"

    def has(self, selector: str) -> bool:
        return self._tree.css_first(selector) is not None

    def text(self, selector: str = "body") -> str:
        words = " ".join(node.text(separator=" ") for node in self._tree.css(selector))
        return " ".join(words.split())

    def values(self, selector: str, attribute: str) -> list[str]:
        found = self._tree.css(f"{selector}[{attribute}]")
        return [node.attributes[attribute] or "" for node in found]

    @property
    def status(self) -> str:
        return self.values("#room", "data-status")[0]

    @property
    def version(self) -> int:
        return int(self.values("#room", "data-version")[0])

    @property
    def turn(self) -> str | None:
        return next(iter(self.values("#room", "data-turn")), None)

    @property
    def progress(self) -> tuple[int, int]:
        """A house's stickers, and its open doors."""
        stickers, doors = (self.values("#room", f"data-{m}")[0] for m in ("stickers", "doors"))
        return int(stickers), int(doors)

    @property
    def pieces(self) -> dict[str, str]:
        colours, places = (self.values("#room [data-piece]", a) for a in ("data-piece", "data-at"))
        return dict(zip(colours, places, strict=True))

    @property
    def tiles(self) -> dict[str, str]:
        """The faces that can be seen."""
        cells, faces = (
            self.values("[data-cell][data-tile]", a) for a in ("data-cell", "data-tile")
        )
        return dict(zip(cells, faces, strict=True))

    @property
    def dice(self) -> list[str]:
        return self.values("#room *", "data-die")

    @property
    def question(self) -> str | None:
        return next(iter(self.values("#room *", "data-question")), None)

    @property
    def own_sum(self) -> OwnSum | None:
        if not (asked := self.values("#room *", "data-meanwhile")):
            return None
        (number,) = self.values("[data-meanwhile]", "data-number")
        cards = self.values("[data-meanwhile] button", "value")
        (right,) = (card for card in cards if _is_true(asked[0], card.split(":")[-1]))
        return OwnSum(asked[0], int(number), right, next(card for card in cards if card != right))

    @property
    def position(self) -> Position:
        return Position(self.status, self.version, self.turn, self.pieces, self.dice)

    @property
    def actions(self) -> list[str]:
        return self.values("#room button[name=action]:not([disabled])", "value")

    @property
    def notice(self) -> str:
        return self.text("#notice, [data-notice]")

    @property
    def right_action(self) -> str:
        """What a child who can count does next in Raz dva, going by the screen alone."""
        match self.dice:
            case _ if self.actions in (["roll"], ["hop"]):
                return self.actions[0]
            case _ if self.question and self.actions:
                return next(a for a in self.actions if _is_true(self.question, a.split(":")[1]))
            case [one, _sign, other] if f"lay:{one}" in self.actions:
                return f"lay:{max(one, other)}"
            case [high, sign, low]:
                return f"answer:{int(high) + int(sign + low)}"
            case [number]:
                return "answer:odd" if int(number) % 2 else "answer:even"
        raise AssertionError(f"nothing to do on {self}")


def _is_true(question: str, answer: str) -> bool:
    left, right = question.replace("?", answer).split("=")
    numbers = [int(number) for number in re.findall(r"[+-]?\d+", left)]
    if "/" in left:
        return numbers[0] == numbers[1] * int(right)
    return (prod(numbers) if "*" in left else sum(numbers)) == int(right)
