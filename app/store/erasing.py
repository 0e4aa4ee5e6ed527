"""Erasing a person from the tables beside a room's document, in the transaction that writes it."""

from collections.abc import Sequence, Set

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.games.protocol import AnyGame, Colour
from app.games.registry import GAMES
from app.houses.erasing import unnamed
from app.houses.house import Entry, House, Shelved
from app.rooms import clearing, replay
from app.rooms.changes import Erased, Finished
from app.rooms.room import Room
from app.store import documents, stretches, sums
from app.store.schema import chronicle, matches, moves
from app.store.stretches import LoggedGame


async def erase(connection: AsyncConnection, room_id: int, room: Room, erased: Erased) -> None:
    """`room` is the document from which they are erased already."""
    await sums.erase(connection, room_id, erased.person)
    others = clearing.others_than(room, erased.person)
    query = select(matches.c.revision, matches.c.finished).where(matches.c.room == room_id)
    rows = await connection.execute(query)
    finished = {at: msgspec.json.decode(text, type=Finished) for at, text in rows}

    games = await stretches.games_in(connection, room_id)
    for game in games:
        if end := next((match for at, match in finished.items() if game.holds(at)), None):
            seats = clearing.seats_to_clear(end.people, others)
            told = _cleared(end, others).state is None
            await _clear_log(connection, game, GAMES[end.game], seats, all_events=told)
        elif waiting := _unfinished(room, game, is_last=game is games[-1]):
            await _clear_unfinished(connection, game, waiting, others)
        else:
            # It was abandoned or discarded, so nothing will ever read its moves.
            await connection.execute(delete(moves).where(game.rows))

    for revision, before in finished.items():
        after = _cleared(before, others)
        if erased.name:
            after = replace(after, people=unnamed(after.people, erased.person))
        if after != before:
            row = update(matches).where(matches.c.room == room_id, matches.c.revision == revision)
            await connection.execute(row.values(finished=documents.as_text(after)))
    if erased.name:
        await _unname_in_the_chronicle(connection, room_id, erased.person)


def _cleared(match: Finished, others: Set[int]) -> Finished:
    """A last position that knew of them goes, as the replay no longer ends in exactly that one."""
    rules = GAMES[match.game]
    if match.state is None or rules.without_answers is None:
        return match
    try:
        state = msgspec.convert(match.state, rules.state_type)
    except msgspec.ValidationError:
        # It is of older rules, and may hold anything.
        return replace(match, state=None)
    cleared = clearing.from_state(rules, state, clearing.seats_to_clear(match.people, others))
    return match if cleared == state else replace(match, state=None)


def _unfinished(room: Room, game: LoggedGame, *, is_last: bool) -> Shelved | None:
    """The game, if it is set aside or running. A running one is given as if it were set aside."""
    if is_last and room.match and not game.closed_by:
        return Shelved(0, room.match, tuple(room.seats.values()), room.game)
    shelved = room.kind.shelved if isinstance(room.kind, House) else ()
    return next((each for each in shelved if game.closed_by == f"shelve:{each.id}"), None)


async def _clear_unfinished(
    connection: AsyncConnection, game: LoggedGame, waiting: Shelved, others: Set[int]
) -> None:
    if not waiting.match.unlogged:
        seats = clearing.seats_to_clear(clearing.people_of(waiting.match, waiting.players), others)
        await _clear_log(connection, game, GAMES[waiting.game], seats, all_events=False)
        return
    await connection.execute(delete(moves).where(game.rows, moves.c.seat.is_not(None)))
    if game.start:
        await _rewrite_start(connection, game, replay.ERASED)


async def _clear_log(
    connection: AsyncConnection,
    game: LoggedGame,
    rules: AnyGame,
    seats: Sequence[Colour],
    *,
    all_events: bool,
) -> None:
    """Leaves what a replay needs. A wrong answer is a move of which an onlooker sees nothing.
    The other events tell which questions were chosen for the child, and so what she had missed."""
    if rules.without_answers is None:
        return
    theirs = game.rows & moves.c.seat.in_(seats) & (moves.c.events != "[]")
    rows = await connection.execute(select(moves.c.revision, moves.c.events).where(theirs))
    if wrong := [{"at": at} for at, events in rows if _is_secret(rules, events)]:
        one = (moves.c.room == game.room) & (moves.c.revision == bindparam("at"))
        await connection.execute(delete(moves).where(one), wrong)
    if all_events:
        await connection.execute(update(moves).where(theirs).values(events="[]"))
        if game.start:
            await _rewrite_start(connection, game, replay.without_learners(game.start, seats))


def _is_secret(rules: AnyGame, events: str) -> bool:
    try:
        return not rules.witnessed(documents.load_events(events, rules), None)
    except msgspec.ValidationError:
        # It is of older rules, which no longer replay.
        return True


async def _rewrite_start(connection: AsyncConnection, game: LoggedGame, action: str) -> None:
    line = (moves.c.room == game.room) & (moves.c.revision == game.stretches[0].start)
    await connection.execute(update(moves).where(line).values(action=action))


async def _unname_in_the_chronicle(connection: AsyncConnection, room: int, person: int) -> None:
    here = chronicle.c.room == room
    texts = await connection.scalars(select(chronicle.c.entry).where(here))
    entries = [msgspec.json.decode(text, type=Entry) for text in texts]
    if changed := [
        {"at": entry.number, "entry": documents.as_text(replace(entry, players=players))}
        for entry in entries
        if (players := unnamed(entry.players, person)) != entry.players
    ]:
        one = here & (chronicle.c.number == bindparam("at"))
        await connection.execute(update(chronicle).where(one), changed)
