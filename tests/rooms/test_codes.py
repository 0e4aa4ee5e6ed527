"""Six letters, and who they let in."""

import pytest

from app.rooms import codes
from app.rooms.changes import Change
from app.rooms.refusals import Reason
from tests.support.evening import Evening, at_home


@pytest.mark.parametrize("typed", ["KLMNPR", "klmnpr", "  kLm nPr\t", "klm-npr", "klm\u00a0npr"])
def test_a_code_is_read_in_any_letter_case_and_with_stray_spaces(typed):
    assert codes.as_code(typed) == "KLMNPR"


@pytest.mark.parametrize("typed", ["", "KLMNP", "KLMNPRS", "KLMNP0", "KLMNPŘ", "KLMNP\0", "%%%%%%"])
def test_anything_else_is_no_code(typed):
    assert codes.as_code(typed) is None


def ring(evening: Evening, device: str) -> Evening:
    """Somebody with only the code is not at the table."""
    return evening.take(Change(codes.ask_in(evening.room, evening.tap(device)))).leave(device)


def test_the_family_needs_no_yes_to_come_into_its_own_house():
    evening = ring(ring(at_home("Pepa"), "Máma"), "Pepa")
    assert evening.room.knocks == ()
    assert all(codes.lets_in(evening.room, device) for device in ("Máma", "Pepa"))


def test_a_yes_is_a_seated_persons_to_give_and_is_for_one_device_and_one_evening():
    evening = ring(ring(at_home("Pepa"), "Babička"), "Babička")
    (call,) = evening.seen_by("Pepa").calls
    for device in ("Babička", "onlooker"):
        assert evening.refusal(device, f"allow:{call.id}") is Reason.NOT_YOURS
    ring(evening, "stranger").do("Pepa", f"allow:{call.id}")
    assert codes.lets_in(evening.room, "Babička")
    assert not codes.lets_in(evening.room, "stranger")
    assert not codes.lets_in(codes.renew(evening.room, evening.tap("").unlogged_chance), "Babička")


def test_an_empty_house_does_not_let_in_whoever_is_waiting():
    evening = ring(at_home("Pepa"), "stranger").come("stranger").leave("Máma", "Pepa")
    assert not codes.lets_in(evening.room, "stranger")
