"""Five answers to choose from, of which the wrong ones are slips that a child might make."""

from random import Random

from app.learning.questions import Question

HIGHEST = 100
_CARDS = 5


def five(question: Question, occasion: str) -> tuple[int, ...]:
    """In rising order. The right one is as likely to be in any place as its size allows."""
    luck, answer = Random(f"{question.text} {occasion}"), question.answer
    numbers = [int(part) for part in question.parts if part.isdigit()]
    slips = {1, 2, 3, 4}
    if answer > 20:
        slips.add(10)
    if "*" in question.parts and question.parts[-1] == "?":
        # The neighbours in the table.
        slips.update(filter(None, numbers))
    below = [answer - slip for slip in sorted(slips) if slip <= answer]
    above = [answer + slip for slip in sorted(slips) if answer + slip <= HIGHEST]
    lower = luck.randint(max(_CARDS - 1 - len(above), 0), min(len(below), _CARDS - 1))
    wrong = luck.sample(below, lower) + luck.sample(above, _CARDS - 1 - lower)
    return tuple(sorted([answer, *wrong]))
