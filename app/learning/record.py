"""A child's first answers, added up, and what they tell a parent."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from app.learning import questions
from app.learning.learner import RIGHT_TWICE
from app.learning.questions import KINDS, Fact, Kind, Question

Standing = Literal["known", "shaky"]
WEEKS_SHOWN = 12
ON_A_SHEET = 20
_ENOUGH_TO_TELL = 3
_DAY = 24 * 3600
_MORNING = 10.5 * 3600
"""At this time in UTC it is the same day from Hawaii to New Zealand."""


class FirstAnswer(NamedTuple):
    question: str
    right: bool
    """Without help."""
    helped: bool = False
    """Right, but after help."""


class Tally(NamedTuple):
    asked: int
    right: int
    """Without help."""
    run: int = 0
    """Right in a row, up to the latest."""
    helped: int = 0
    """Right, but after help. The rest of those asked were missed."""

    @property
    def known(self) -> bool:
        return self.right == self.asked or self.run >= RIGHT_TWICE


class Record(Struct, frozen=True):
    sums: dict[str, Tally] = {}
    weeks: dict[int, Tally] = {}


class Report(NamedTuple):
    asked: int
    right: int
    helped: int
    most_asked: Kind | None
    can: Kind | None
    """The furthest kind that goes well."""
    hard: Kind | None
    """The earliest kind that does not."""
    facts: Mapping[Fact, Standing]
    weeks: Sequence[tuple[float, Tally]]
    """By a moment on each Monday."""
    practise: Sequence[Question]


def week_of(moment: float) -> int:
    """The moment is by the family's clock. Weeks begin on Mondays, and 1970 on a Thursday."""
    return int(moment // _DAY + 3) // 7


def report(record: Record, now: float) -> Report:
    """`now` is by the family's clock."""
    asked, right = dict.fromkeys(KINDS, 0), dict.fromkeys(KINDS, 0)
    met, known = dict.fromkeys(KINDS, 0), dict.fromkeys(KINDS, 0)
    facts, shaky = dict[Fact, Standing](), list[tuple[int, int, str]]()
    for text, tally in record.sums.items():
        times, correct, run, _helped = tally
        question = questions.named(text)
        kind = question.kind
        asked[kind] += times
        right[kind] += correct
        met[kind] += 1
        if tally.known:
            known[kind] += 1
            facts.setdefault(question.fact, "known")
        else:
            facts[question.fact] = "shaky"
            shaky.append((run, correct - times, text))
    # By how the sums stand now, so that last year's misses do not speak for today.
    told = {kind: known[kind] / met[kind] for kind in KINDS if asked[kind] >= _ENOUGH_TO_TELL}
    hard = next((kind for kind, share in told.items() if share <= 0.6), None)
    can = [kind for kind, share in told.items() if share >= 0.75]
    latest = week_of(now)
    return Report(
        asked=sum(asked.values()),
        right=sum(right.values()),
        helped=sum(tally.helped for tally in record.sums.values()),
        most_asked=max(KINDS, key=asked.__getitem__) if record.sums else None,
        can=can[-1] if can else None,
        hard=hard,
        facts=facts,
        weeks=[
            ((week * 7 - 3) * _DAY + _MORNING, record.weeks.get(week, Tally(0, 0)))
            for week in range(latest - WEEKS_SHOWN + 1, latest + 1)
        ],
        practise=[questions.named(text) for *_order, text in sorted(shaky)[:ON_A_SHEET]],
    )
