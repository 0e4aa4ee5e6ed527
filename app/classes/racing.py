"""A class's table has no host. Its pupils only play, and the rest it does by itself."""

from collections.abc import Set
from typing import Literal

from app.classes import tables
from app.classes.class_table import ClassTable
from app.rooms import absence, commands, meanwhile, play
from app.rooms.changes import Change, Tap
from app.rooms.people import Cover, Device
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room

Chore = Literal["rematch", "cover"]


def admit(table: Room, device: Device) -> None:
    """Only a tablet with a pupil at this table may see it."""
    if not table.admits(device):
        kind = tables.kind_of(table)
        require(device not in kind.former, Reason.BACK_TO_CLASS, kind.entrance)
        raise RefusalError(Reason.OTHER_TABLE)


def act(table: Room, tap: Tap, action: str) -> Change:
    admit(table, tap.device)
    table = absence.welcome_back(table, {tap.device})
    if action not in ("again", "rematch"):
        require(not table.paused, Reason.NO_MOVE_IN_A_PAUSE)
        own_sum = commands.parse(action, {"meanwhile": meanwhile.answer})
        return own_sum.run(table, tap) if own_sum else play.move(table, tap, action)
    require(not table.paused, Reason.PAUSED)
    table = play.ask_again(table, tap)
    assert table.match
    agreed = all(colour in table.match.again or p.bot for colour, p in table.seats.items())
    return _rematch(table, tap) if agreed else Change(table)


def chore(room: Room, present: Set[Device]) -> Chore | None:
    """What a class's table should do by itself if nothing changes for a while."""
    if not isinstance(room.kind, ClassTable) or room.paused:
        return None
    if not any(player.device in present for player in room.players):
        return None
    if room.turn is None:
        return "rematch"
    player = room.seats[room.turn.seat]
    return "cover" if absence.is_away(player, present) and not player.covered else None


def do(table: Room, tap: Tap, due: Chore, version: int) -> Change:
    require((chore(table, tap.present), table.version) == (due, version), Reason.STALE)
    if table.turn is None:
        return _rematch(table, tap)
    return absence.lend(table, tap, table.seats[table.turn.seat], Cover())


def _rematch(table: Room, tap: Tap) -> Change:
    return tables.start(table.with_match(None), tap)
