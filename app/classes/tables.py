"""One table of a class: laying it, changing who sits there, and closing it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from app.classes.classroom import ClassTable
from app.classes.roster import Class
from app.games.protocol import COLOURS, FEWEST_PLAYERS, Colour, Option
from app.games.registry import CLASS_OPTIONS
from app.rooms import bots, codes, options, play, seating
from app.rooms.people import Player, Who
from app.rooms.room import Change, Room, Tap

LEVEL = "sums"
_BOTS_FROM = 2**30
"""A table numbers its bots from here, where no pupil's id will ever get."""


def levels(room: Room) -> Option:
    return next(o for o in options.offered(room, per_seat=True) if o.name == LEVEL)


def marked(table: Room, **changes: object) -> Room:
    assert table.class_table
    return replace(table, class_table=replace(table.class_table, **changes))


def lay(class_: Class, tap: Tap, pupils: Sequence[Player]) -> Class:
    """Opens a table, and starts its race."""
    classroom, link = class_.classroom, codes.new_secret(tap.whim)
    used = {table.class_table.number for table in class_.tables.values() if table.class_table}
    number = min(set(range(1, len(used) + 2)) - used)
    table = Room(
        class_.room.game,
        options=CLASS_OPTIONS,
        last_id=_BOTS_FROM,
        reactions=False,
        class_table=ClassTable(class_.id, classroom.entrance, number, tap.now, classroom.paused),
    )
    for colour, pupil in zip(COLOURS, pupils, strict=False):
        table = _with_badge(class_, table, pupil).with_player(_seated(class_, pupil, colour))
    drawn = len(tap.chance.draws)
    class_ = class_.with_table(link, start(table, tap), tap.chance.draws[drawn:])
    return class_.with_classroom(places=classroom.places | {p.id: link for p in pupils})


def start(table: Room, tap: Tap) -> Change:
    """A bot plays only where a pupil would be alone."""
    for bot in [player for player in table.players if player.bot]:
        table = table.without_player(bot)
    if len(table.players) < FEWEST_PLAYERS:
        table = bots.seat_one(table, table.free[0], "normal")
    return play.begin(table, tap)


def has_left(table: Room, pupil: Player) -> bool:
    return bool(table.match and any(who.id == pupil.id for who in table.match.gone.values()))


def seats_for(table: Room, pupils: Sequence[Player]) -> dict[Colour, Player]:
    """A bot's seat for each, or nothing. A seat that a pupil has left holds their mistakes until
    the race is over, so only they may have it."""
    assert table.match
    left = {who.id: colour for colour, who in table.match.gone.items()}
    unused = [c for c, player in table.seats.items() if player.bot and c not in left.values()]
    seats = {left[pupil.id]: pupil for pupil in pupils if pupil.id in left}
    seats |= dict(zip(unused, [pupil for pupil in pupils if pupil.id not in left], strict=False))
    return seats if len(seats) == len(pupils) else {}


def seat(class_: Class, tap: Tap, link: str, seats: Mapping[Colour, Player]) -> Class:
    for colour, pupil in seats.items():
        table = class_.tables[link]
        assert table.match
        gone = {seat: who for seat, who in table.match.gone.items() if seat != colour}
        table = replace(_with_badge(class_, table, pupil), match=replace(table.match, gone=gone))
        class_ = put(class_, tap, link, _seated(class_, pupil, colour), table)
        class_ = class_.with_classroom(places={**class_.classroom.places, pupil.id: link})
    return class_


def unseat(class_: Class, tap: Tap, pupil: int) -> Class:
    """A bot finishes their race, unless nobody else is left at the table."""
    link = class_.classroom.places.get(pupil)
    if link is None:
        return class_
    table = class_.tables[link]
    if len(seating.people(table)) == 1:
        return close(class_, link)
    assert table.match
    player = seating.numbered(table, str(pupil))
    gone = {**table.match.gone, player.colour: Who(pupil, "")}
    table = replace(_without(table, player), match=replace(table.match, gone=gone))
    table = bots.seat_one(table, player.colour, "normal")
    return _back_in_class(put(class_, tap, link, table.seats[player.colour], table), player)


def close(class_: Class, link: str) -> Class:
    """What stays of it has no names, and sends its tablets back to the class."""
    table = class_.tables[link]
    for pupil in seating.people(table):
        table, class_ = _without(table, pupil), _back_in_class(class_, pupil)
    return class_.with_table(link, Change(replace(table.with_match(None), players=())))


def put(class_: Class, tap: Tap, link: str, player: Player, table: Room | None = None) -> Class:
    """The player has that seat from now on, and the race is told of their options."""
    before, table = class_.tables[link], table or class_.tables[link]
    table = table.without_player(table.seats[player.colour]).with_player(player)
    drawn = len(tap.chance.draws)
    return class_.with_table(link, play.adjust(before, table, tap), tap.chance.draws[drawn:])


def _seated(class_: Class, pupil: Player, colour: Colour) -> Player:
    return replace(pupil, colour=colour, seated=True, options=class_.room.options)


def _with_badge(class_: Class, table: Room, pupil: Player) -> Room:
    assert table.class_table
    badge = class_.classroom.badges[pupil.id]
    return marked(table, badges={**table.class_table.badges, pupil.id: badge})


def _without(table: Room, pupil: Player) -> Room:
    assert table.class_table
    assert pupil.device
    badges = {each: badge for each, badge in table.class_table.badges.items() if each != pupil.id}
    former = tuple(dict.fromkeys((*table.class_table.former, pupil.device)))
    return marked(table.without_player(pupil), badges=badges, former=former)


def _back_in_class(class_: Class, player: Player) -> Class:
    """With what the table has learnt of them."""
    places = {pupil: link for pupil, link in class_.classroom.places.items() if pupil != player.id}
    pupil = replace(seating.numbered(class_.room, str(player.id)), knows=player.knows)
    return class_.with_pupil(pupil).with_classroom(places=places)
