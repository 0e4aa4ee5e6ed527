"""The tables of sums that a parent or a teacher is shown."""

from collections.abc import Mapping
from functools import cache

from app.learning import questions
from app.learning.record import Standing

Terms = tuple[int, ...]
Grid = dict[int, list[Terms | None]]
"""By the first term, with a column for each second one. None where nothing is ever asked."""
COLUMNS = range(1, 11)


@cache
def adding() -> Grid:
    return _grid(range(1, 11), 1)


@cache
def taking_away() -> Grid:
    return _grid(range(1, 21), -1)


def outside(facts: Mapping[Terms, Standing]) -> list[Terms]:
    """Those of the facts that are in neither table, and are not plain counting."""
    return sorted(terms for terms in facts.keys() - _inside() if len(terms) > 1)


@cache
def _inside() -> set[Terms | None]:
    return {terms for grid in (adding(), taking_away()) for row in grid.values() for terms in row}


def _grid(firsts: range, sign: int) -> Grid:
    asked = questions.all_terms()
    return {
        first: [terms if (terms := (first, sign * second)) in asked else None for second in COLUMNS]
        for first in firsts
    }
