"""How a question is worked out at school, and so which picture helps with it."""

from typing import Literal, NamedTuple

from app.learning.questions import MOST_STEPS, Question

Picture = Literal["frames", "gap", "bridge", "distance", "blocks", "rows"]
Block = Literal["given", "extra", "given gone"]


class Method(NamedTuple):
    picture: Picture
    stops: tuple[int, ...] = ()
    """On a number line: where each jump begins or ends. With rows: the total after each row."""
    tens: tuple[Block, ...] = ()
    ones: tuple[Block, ...] = ()


def of(question: Question) -> Method | None:
    """Dots to count are their own picture, and have no other."""
    first, last = question.terms[0], sum(question.terms)
    match question.kind:
        case "dots":
            return None
        case "times" | "divide":
            rows, each = question.terms
            return Method("rows", tuple(each * row for row in range(1, rows + 1)))
        case "hundred-across" if question.has_gap:
            return Method("distance", _by_tens(first, last))
        case "hundred-across" if -question.terms[1] > 10 and last <= MOST_STEPS:
            # 63 − 56 is found by counting on from 56.
            return Method("distance", _by_tens(-question.terms[1], first))
        case "across" | "hundred-across":
            return Method("bridge", _by_tens(first, last))
        case _ if question.has_gap:
            return Method("gap", _by_ones(first, last))
        case "hundred":
            return _in_blocks(*question.terms)
        case _:
            return Method("frames")


def _in_blocks(first: int, second: int) -> Method:
    (tens, ones), (more_tens, more_ones) = divmod(first, 10), divmod(abs(second), 10)
    if second < 0 and more_ones > ones:
        # To take 7 from 40, one ten is changed into ones.
        tens, ones = tens - 1, ones + 10

    def blocks(given: int, more: int) -> tuple[Block, ...]:
        if second < 0:
            return tuple("given" if n < given - more else "given gone" for n in range(given))
        return tuple("given" if n < given else "extra" for n in range(given + more))

    return Method("blocks", tens=blocks(tens, more_tens), ones=blocks(ones, more_ones))


def _by_ones(first: int, last: int) -> tuple[int, ...]:
    return (*range(first, last, 1 if first < last else -1), last)


def _by_tens(first: int, last: int) -> tuple[int, ...]:
    return tuple(stop for stop in _by_ones(first, last) if stop in (first, last) or stop % 10 == 0)
