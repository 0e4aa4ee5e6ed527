"""Five answers to choose from, of which the wrong ones are slips that a child might make."""

from hashlib import sha256

from app.learning.questions import Question

HIGHEST = 100
_WRONG = 4


def five(question: Question, occasion: str) -> tuple[int, ...]:
    """In rising order. The right one is as likely to be in any place as its size allows."""

    def lot(name: object) -> int:
        return sha256(f"{question.text} {occasion} {name}".encode()).digest()[0]

    answer = question.answer
    numbers = [int(part) for part in question.parts if part.isdigit()]
    slips = {1, 2, 3, 4}
    if answer > 20:
        slips.add(10)
    if "*" in question.parts and question.parts[-1] == "?":
        # The neighbours in the table.
        slips.update(filter(None, numbers))
    below = sorted((answer - slip for slip in sorted(slips) if slip <= answer), key=lot)
    above = sorted((answer + slip for slip in sorted(slips) if answer + slip <= HIGHEST), key=lot)
    places = range(max(_WRONG - len(above), 0), min(len(below), _WRONG) + 1)
    place = places[lot("place") % len(places)]
    return tuple(sorted([*below[:place], answer, *above[: _WRONG - place]]))
