"""What the records of a whole class tell its teacher."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from app.learning.grid import Facts
from app.learning.record import Record

MOST_HARD = 10
_ONE_IN = 3


class Hard(NamedTuple):
    question: str
    shaky: Sequence[int]
    """Who is shaky on it."""
    met: int
    """How many have been asked it."""


def hard(records: Mapping[int, Record]) -> list[Hard]:
    """The sums on which most are shaky now. Of equals, first the one that fewer know."""
    met, shaky = Counter[str](), defaultdict[str, list[int]](list)
    for person, record in records.items():
        met.update(record.sums.keys())
        for question, tally in record.sums.items():
            if not tally.known:
                shaky[question].append(person)
    ranked = sorted(shaky, key=lambda question: (-len(shaky[question]), met[question], question))
    return [Hard(question, shaky[question], met[question]) for question in ranked[:MOST_HARD]]


def facts(of_each: Iterable[Facts]) -> Facts:
    """Shaky where a third of those who have met it are. In a large class somebody is shaky on
    nearly everything, so one child must not colour the table."""
    counted = Counter(fact for own in of_each for fact in own.items())
    return {
        fact: "shaky"
        if counted[fact, "shaky"] * _ONE_IN >= counted[fact, "shaky"] + counted[fact, "known"]
        else "known"
        for fact, _standing in counted
    }
