"""A class's table has no host. Its pupils only play, and the rest it does by itself."""

from collections.abc import Set
from typing import Literal

from app.classes import tables
from app.rooms import absence, play, seating
from app.rooms.people import Cover, Device
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Room, Tap

Chore = Literal["rematch", "cover"]


def admit(table: Room, device: Device) -> None:
    """Only a tablet with a pupil at this table may see it."""
    if table.class_table and not table.owned_by(device):
        was_here = device in table.class_table.former
        require(not was_here, Reason.BACK_TO_CLASS, table.class_table.entrance)
        require(was_here, Reason.OTHER_TABLE)


def act(table: Room, tap: Tap, action: str, version: int | None) -> Change:
    admit(table, tap.device)
    require(not table.paused, Reason.PAUSED)
    if action not in ("again", "rematch"):
        return play.move(table, tap, action, version)
    table = play.ask_again(table, tap)
    assert table.match
    agreed = all(pupil.colour in table.match.again for pupil in seating.people(table))
    return _rematch(table, tap) if agreed else Change(table)


def chore(table: Room, present: Set[Device]) -> Chore | None:
    """What the table does after a while, unless it has moved on. An empty one does nothing."""
    if not table.class_table or table.paused or not any(p.device in present for p in table.players):
        return None
    if table.turn is None:
        return "rematch"
    player = table.seats[table.turn.seat]
    return "cover" if absence.is_away(player, present) and not player.covered else None


def do(table: Room, tap: Tap, due: Chore, version: int) -> Change:
    require((chore(table, tap.present), table.version) == (due, version), Reason.STALE)
    if table.turn is None:
        return _rematch(table, tap)
    return absence.lend(table, tap, table.seats[table.turn.seat], Cover())


def _rematch(table: Room, tap: Tap) -> Change:
    return tables.start(table.with_match(None), tap)
