"""The tables of sums that a parent or a teacher is shown."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from app.learning import questions
from app.learning.questions import KINDS_OF, WITHIN_TWENTY, Fact, Kind
from app.learning.record import Standing

Terms = tuple[int, ...]
Facts = Mapping[Fact, Standing]
Grid = dict[int, list[tuple[int, str | None]]]
"""By the first term, a result and its standing for each second one. None if it is never asked."""
COLUMNS = range(1, 11)
TABLES = range(2, 11)
_ADDING, _TAKING_AWAY = (range(1, 11), 1), (range(1, 21), -1)


class Share(NamedTuple):
    """Of the sums within a hundred, which are too many for a table."""

    kind: Kind
    sign: str
    known: int
    met: int


def adding(facts: Facts) -> Grid:
    return _filled(_rows(*_ADDING), facts)


def taking_away(facts: Facts) -> Grid:
    return _filled(_rows(*_TAKING_AWAY), facts)


def times(facts: Facts) -> Grid:
    """Empty for a child who has not begun to multiply."""
    if not any(fact[0] == "*" for fact in facts):
        return {}
    return {
        rows: [(rows * each, _standing(facts, ("*", rows, each))) for each in TABLES]
        for rows in range(questions.MOST_STEPS + 1)
        if rows in COLUMNS or any(("*", rows, each) in facts for each in TABLES)
    }


def within_a_hundred(facts: Facts) -> list[Share]:
    """Only the sorts of sum that have been met."""
    kinds = questions.facts()
    met = Counter(
        (kinds[fact], "-" if int(fact[1]) < 0 else "+", standing)
        for fact, standing in facts.items()
        if kinds[fact] in KINDS_OF["hundred"]
    )
    shares = (
        Share(kind, sign, known := met[kind, sign, "known"], known + met[kind, sign, "shaky"])
        for kind in KINDS_OF["hundred"]
        for sign in "+-"
    )
    return [share for share in shares if share.met]


def counted(facts: Facts) -> list[tuple[int, Standing]]:
    return [(dots, facts[dots,]) for dots in range(13) if (dots,) in facts]


def outside(facts: Facts) -> list[tuple[str, Standing]]:
    """The facts within twenty that are in neither table, and are not plain counting."""
    return [(written, facts[terms]) for terms, written in _outside() if terms in facts]


def _filled(rows: Mapping[int, list[Terms]], facts: Facts) -> Grid:
    return {
        first: [(sum(terms), _standing(facts, terms)) for terms in row]
        for first, row in rows.items()
    }


def _standing(facts: Facts, fact: Fact) -> str | None:
    return facts.get(fact, "new") if fact in questions.facts() else None


@cache
def _rows(firsts: range, sign: int) -> dict[int, list[Terms]]:
    return {first: [(first, sign * second) for second in COLUMNS] for first in firsts}


@cache
def _outside() -> list[tuple[Terms, str]]:
    rows = [*_rows(*_ADDING).values(), *_rows(*_TAKING_AWAY).values()]
    inside = {terms for row in rows for terms in row}
    return [
        (terms, "+".join(map(str, terms)).replace("+-", "\N{MINUS SIGN}"))
        for terms in sorted({question.terms for question in questions.of_kinds(WITHIN_TWENTY)})
        if len(terms) > 1 and terms not in inside
    ]
