"""Where one device stands among a room's people: whom it plays, may seat, and still has to ask."""

from collections.abc import Sequence

from msgspec import Struct

from app.houses.view import HouseView
from app.rooms.residents import Resident
from app.rooms.view import RoomView, Seat


class Company(Struct, frozen=True):
    others: Sequence[Resident]
    offered: Sequence[Resident]
    is_out: bool
    """It has just lost its seat, or given it up."""
    has_nobody: bool
    stranger: bool
    """It has nobody, and is no TV."""
    comes_back: bool
    """On a house's first evening, a stranger is likelier a guest than somebody coming back."""
    resting: Sequence[Resident]
    """Those without a seat whom it may seat."""
    helped: Sequence[Seat]
    """The seats whose age and helps it may set."""
    unasked: Sequence[Seat]
    """Its own players whose age nobody has given, the newest last."""
    unanswered: Sequence[Seat]
    """Those on other devices who have not answered, while it has no question of its own."""
    only_age: bool
    """A new house asks the age and nothing else, so that a first evening goes step by step."""


def of(room: RoomView, *, tv: bool) -> Company:
    house = room.house if isinstance(room.house, HouseView) else None
    own = [person for person in room.people if person.mine]
    others = [person for person in room.people if not person.mine]
    has_nobody = not (own or room.held)
    helped = [
        seat
        for seat in room.seats.values()
        if (room.leads or (seat.mine and not seat.lent)) and not (seat.bot or seat.left)
    ]
    ageless = [seat for seat in helped if seat.ageless]
    unasked = sorted((seat for seat in ageless if seat.mine), key=lambda seat: seat.id)
    lived_in = house and (
        house.games or house.shelved or not room.free or not all(p.seated for p in others)
    )
    return Company(
        others=others,
        offered=[person for person in room.people if person.offered],
        is_out=bool(room.note and room.note.what in ("removed", "left")),
        has_nobody=has_nobody,
        stranger=has_nobody and not tv,
        comes_back=bool(has_nobody and not tv and lived_in),
        resting=[person for person in (room.people if room.leads else own) if not person.seated],
        helped=helped,
        unasked=unasked,
        unanswered=[] if unasked else ageless,
        only_age=bool(unasked and house and house.is_new),
    )
