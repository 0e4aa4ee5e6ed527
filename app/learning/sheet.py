"""The sums to print for a child."""

from functools import cache
from itertools import cycle, islice
from zlib import crc32

from app.learning import questions
from app.learning.questions import KINDS, KINDS_OF, Kind, Level, Question
from app.learning.record import ON_A_SHEET, Report


def to_print(report: Report, level: Level) -> list[Question]:
    """A full sheet: the shaky sums, then new ones of the child's kind, then those already known."""
    kinds = KINDS_OF.get(level, KINDS)
    told = (report.hard, report.can, report.most_asked)
    first: Kind = "ten" if kinds == KINDS else kinds[0]
    kind = next((kind for kind in told if kind and kind in kinds), first)
    shaky = [q for q in report.practise if _is_worth_practising(q.kind, kinds) and _shows(q)]
    others = [question for question in _shuffled(kind) if question not in shaky]
    others.sort(key=lambda question: question.fact in report.facts)
    # There are only twelve numbers of dots, so some come twice.
    return list(islice(cycle(shaky + others), ON_A_SHEET))


@cache
def _shuffled(kind: Kind) -> list[Question]:
    """Or the answers would run 0, 0, 0, 1, 1."""
    return sorted(filter(_shows, questions.of_kinds((kind,))), key=lambda q: crc32(q.text.encode()))


def _is_worth_practising(kind: Kind, of_the_level: tuple[Kind, ...]) -> bool:
    """True for the level's own kinds and for easier sums, but not for counting dots."""
    return kind in of_the_level or 0 < KINDS.index(kind) < KINDS.index(of_the_level[0])


def _shows(question: Question) -> bool:
    """On paper, no dots at all would look like a misprint."""
    return question.terms != (0,)
