"""One table of a class: laying it, changing who sits there, and closing it."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.classes.class_table import ClassTable
from app.classes.document import Class, Pupil
from app.classes.roster import Roster
from app.games.protocol import COLOURS, FEWEST_PLAYERS, Colour, Option
from app.games.registry import CLASS_OPTIONS, PUPILS_OPTIONS
from app.rooms import bots, clearing, codes, meanwhile, play, seating
from app.rooms.changes import Change, Tap
from app.rooms.people import Player, Who
from app.rooms.room import Room

LEVEL = "sums"
_BOTS_FROM = 2**30
"""A table numbers its bots from here, where no pupil's id will ever get."""


def levels(class_: Class) -> Option:
    return next(option for option in class_.rules.options(None) if option.name == LEVEL)


def level_of(class_: Class) -> str:
    return class_.options.get(LEVEL, levels(class_).values[0])


def options_of(class_: Class) -> dict[str, str]:
    """Of every pupil's seat."""
    return PUPILS_OPTIONS | class_.options


def kind_of(table: Room) -> ClassTable:
    assert isinstance(table.kind, ClassTable)
    return table.kind


def lay(roster: Roster, tap: Tap, pupils: Sequence[Pupil]) -> Roster:
    """Opens a table, and starts its race."""
    class_, link = roster.class_, codes.new_secret(tap.unlogged_chance)
    used = {kind_of(table).number for table in roster.tables.values()}
    number = min(set(range(1, len(used) + 2)) - used)
    table = Room(
        class_.game,
        kind=ClassTable(roster.id, class_.entrance, number, tap.now),
        players=tuple(_waiting(class_, pupil) for pupil in pupils),
        options=CLASS_OPTIONS,
        last_id=_BOTS_FROM,
        reactions=False,
        paused=bool(class_.lesson and class_.lesson.paused),
    )
    for pupil in pupils:
        roster = roster.with_pupil(pupil.id, table=link)
    drawn = len(tap.chance.draws)
    return roster.with_table(link, start(table, tap), tap.chance.draws[drawn:])


def start(table: Room, tap: Tap) -> Change:
    """Starts a race with all the table's pupils. A bot plays only if a pupil would be alone."""
    table = replace(table, players=tuple(seating.people(table)))
    for player in table.players:
        table = seating.take_up(table, player)
    if len(table.players) < FEWEST_PLAYERS:
        table = bots.seat_one(table, table.free[0], "normal")
    return play.begin(table, tap)


def bots_seats(table: Room) -> list[Colour]:
    return [colour for colour, player in table.seats.items() if player.bot]


def seat_left_by(table: Room, pupil: int) -> Colour | None:
    gone = table.match.gone if table.match else {}
    return next((colour for colour, who in gone.items() if who.id == pupil), None)


def seat(roster: Roster, tap: Tap, link: str, pupils: Sequence[Pupil]) -> Roster:
    """Each pupil takes a bot's seat in the running race, or else waits for the next race."""
    for pupil in pupils:
        table = roster.tables[link].with_player(_waiting(roster.class_, pupil))
        roster = put(roster.with_pupil(pupil.id, table=link), tap, link, _bot_gives_way(table))
    return roster


def unseat(roster: Roster, tap: Tap, pupil: int) -> Roster:
    """Takes a pupil from their table. A waiting pupil or a bot takes over the seat."""
    link = roster.class_.numbered(pupil).table
    if link is None:
        return roster
    table = roster.tables[link]
    if len(seating.people(table)) == 1:
        return close(roster, link)
    assert table.match
    player = seating.numbered(table, pupil)
    without = _without(table, player)
    if player.seated:
        gone = {**table.match.gone, player.colour: Who(pupil, "")}
        without = replace(without, match=replace(table.match, gone=gone))
        without = _bot_gives_way(bots.seat_one(without, player.colour, "normal"))
    return _back_in_class(put(roster, tap, link, without), player)


def forget_answers(roster: Roster, pupil: int) -> Roster:
    """Erases a pupil's answers from every running race that they have left."""
    for link, table in roster.tables.items():
        if colour := seat_left_by(table, pupil):
            roster = roster.with_table(link, Change(_cleared(table, colour)))
    return roster


def close(roster: Roster, link: str) -> Roster:
    """Empties a table. Its room stays, without names, to send its tablets back to the class."""
    table = roster.tables[link]
    for player in seating.people(table):
        table, roster = _without(table, player), _back_in_class(roster, player)
    return roster.with_table(link, Change(replace(table.with_match(None), players=())))


def put(roster: Roster, tap: Tap, link: str, table: Room) -> Roster:
    """Stores a table at which one seat may have changed, and tells the race of its options."""
    drawn = len(tap.chance.draws)
    change = play.adjust(roster.tables[link], table, tap)
    return roster.with_table(link, change, tap.chance.draws[drawn:])


def _bot_gives_way(table: Room) -> Room:
    """Gives a bot's seat to the first waiting pupil, without another pupil's answers in it."""
    player = next((player for player in table.players if not player.seated), None)
    if player is None or not bots_seats(table):
        return table
    assert table.match
    # A seat that somebody has left stays theirs for as long as there is another.
    gone = table.match.gone
    colour = seat_left_by(table, player.id) or min(bots_seats(table), key=gone.__contains__)
    if colour in gone and gone[colour].id != player.id:
        table = _cleared(table, colour)
    assert table.match
    rest = {seat: who for seat, who in gone.items() if seat != colour}
    table = replace(
        table.without_player(table.seats[colour]), match=replace(table.match, gone=rest)
    )
    return table.with_player(replace(player, colour=colour, seated=True))


def _cleared(table: Room, colour: Colour) -> Room:
    """The table, without the answers that were given in that seat."""
    assert table.match
    match = table.match
    return table.with_match(
        replace(
            match,
            state=clearing.from_state(table.rules, match.state, [colour]),
            sights={seat: seen for seat, seen in match.sights.items() if seat != colour},
            gone={seat: who for seat, who in match.gone.items() if seat != colour},
        )
    )


def _waiting(class_: Class, pupil: Pupil) -> Player:
    return Player(
        pupil.id,
        COLOURS[0],
        pupil.name,
        pupil.tablet,
        seated=False,
        options=options_of(class_),
        knows=class_.numbered(pupil.id).knows,
        badge=pupil.badge,
    )


def _without(table: Room, player: Player) -> Room:
    assert player.device
    former = tuple(dict.fromkeys((*kind_of(table).former, player.device)))
    table = meanwhile.only_of(table, clearing.others_than(table, player.id))
    return replace(table.without_player(player), kind=replace(kind_of(table), former=former))


def _back_in_class(roster: Roster, player: Player) -> Roster:
    """Notes that the pupil has no table, and keeps what the table has learnt of their skill."""
    return roster.with_pupil(player.id, knows=player.knows, table=None)
