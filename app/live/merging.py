"""Makes two devices one, when a browser proves that it has the cookies of both.

A device's id is long and random, so it is replaced in a document's text. That finds it in every
field, also in those of a kind of room or of a game.
"""

from contextlib import suppress

from msgspec.structs import replace

from app.classes.roster import Roster
from app.live.classes import Classes
from app.live.rooms import LiveRooms
from app.rooms import notes
from app.rooms.changes import Change, Tap
from app.rooms.people import Device, Host
from app.rooms.refusals import RefusalError
from app.rooms.room import Room
from app.store import devices, documents
from app.store.classes import by_id


async def merge(live_rooms: LiveRooms, classes: Classes, old: Device, new: Device) -> None:
    """`new` keeps what it has, and gains the seats and the rights of `old`."""

    def in_a_room(room: Room, _tap: Tap) -> Change:
        return Change(_merged(room, old, new))

    def in_a_class(roster: Roster, tap: Tap) -> Roster:
        class_ = documents.load_class(documents.dump_class(roster.class_).replace(old, new))
        merged = replace(roster, class_=class_)
        for link, table in roster.tables.items():
            if (change := in_a_room(table, tap)).room is not table:
                merged = merged.with_table(link, change)
        return merged.with_class(teachers=tuple(dict.fromkeys(class_.teachers)))

    database = live_rooms.database
    # Either may be erased or relinked meanwhile.
    for class_id in await devices.classes_naming(database, old):
        with suppress(RefusalError):
            await classes.change(by_id(class_id), new, in_a_class, arriving=True)
    for token in await devices.rooms_naming(database, old):
        with suppress(RefusalError):
            live = await live_rooms.find(token, fresh=True, even_deleted=True)
            await live.apply(new, in_a_room, even_deleted=True)
    await devices.pass_on(database, old, new)


def _merged(room: Room, old: Device, new: Device) -> Room:
    if old not in documents.dump(room):
        return room
    # Its notes may say that its player has moved to the other device.
    room = documents.load(documents.dump(notes.drop(room, new)).replace(old, new))
    hosts: dict[Device, Host] = {}
    for host in room.hosts:
        hosts.setdefault(host.device, host)
    own = {player.id for player in room.players if player.device == new}
    knocks = tuple(k for k in room.knocks if not (k.device == new and k.player in own))
    return replace(room, hosts=tuple(hosts.values()), knocks=knocks)
