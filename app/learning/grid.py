"""The tables of sums that a parent or a teacher is shown."""

from collections.abc import Mapping
from functools import cache

from app.learning import questions
from app.learning.record import Standing

Terms = tuple[int, ...]
Facts = Mapping[Terms, Standing]
Grid = dict[int, list[tuple[int, str | None]]]
"""By the first term, a result and its standing for each second one. None if it is never asked."""
COLUMNS = range(1, 11)
_ADDING, _TAKING_AWAY = (range(1, 11), 1), (range(1, 21), -1)


def adding(facts: Facts) -> Grid:
    return _filled(_rows(*_ADDING), facts)


def taking_away(facts: Facts) -> Grid:
    return _filled(_rows(*_TAKING_AWAY), facts)


def counted(facts: Facts) -> list[tuple[int, Standing]]:
    return [(dots, facts[dots,]) for dots in range(13) if (dots,) in facts]


def outside(facts: Facts) -> list[tuple[str, Standing]]:
    """Those of the facts that are in neither table, and are not plain counting."""
    return [(written, facts[terms]) for terms, written in _outside() if terms in facts]


def _filled(rows: Mapping[int, list[Terms]], facts: Facts) -> Grid:
    asked = questions.all_terms()
    return {
        first: [(sum(terms), facts.get(terms, "new") if terms in asked else None) for terms in row]
        for first, row in rows.items()
    }


@cache
def _rows(firsts: range, sign: int) -> dict[int, list[Terms]]:
    return {first: [(first, sign * second) for second in COLUMNS] for first in firsts}


@cache
def _outside() -> list[tuple[Terms, str]]:
    rows = [*_rows(*_ADDING).values(), *_rows(*_TAKING_AWAY).values()]
    inside = {terms for row in rows for terms in row}
    return [
        (terms, "+".join(map(str, terms)).replace("+-", "\N{MINUS SIGN}"))
        for terms in sorted(questions.all_terms())
        if len(terms) > 1 and terms not in inside
    ]
