"""A sum of one's own while others play.

These sums stay out of the game's state and its log, and draw no chance. So they change no version,
and a game goes the same way with or without them.
"""

from collections.abc import Set
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from app.games.protocol import Colour, Option
from app.learning import cards, learner, questions
from app.learning.questions import Level, Question
from app.learning.record import FirstAnswer
from app.rooms import answers, options, seating
from app.rooms.changes import Change, Tap
from app.rooms.match import Outcome, OwnSum
from app.rooms.people import Player
from app.rooms.refusals import Reason, RefusalError, require
from app.rooms.room import Room

_NOT_AGAIN_WITHIN = 4
"""Sums. A child who has just been shown an answer would only repeat it."""


class SumView(Struct, frozen=True):
    """For the child's own device."""

    seat: Colour
    number: int
    question: Question
    cards: tuple[int, ...]
    outcome: Outcome | None


def pose(room: Room) -> Room:
    """After a move: a sum for each child who waits, and has had none in this turn. An open sum
    stays until it is answered, however many turns go by."""
    match, hook, turn = room.match, room.rules.meanwhile, room.turn
    if not (match and hook and turn) or (now := hook.turn(match.state)) is None:
        return room
    posed, switch = {}, _switch(room)
    for player in room.seats.values():
        if player.colour == turn.seat or not _wants_them(player, switch):
            continue
        last, level = match.meanwhile.get(player.id), _level(player)
        if last is None or (last.turn != now if last.outcome else last.level != level):
            before = (*last.before, last.question)[-_NOT_AGAIN_WITHIN:] if last else ()
            knows, occasion = player.learner, f"{room.version} {now}"
            question = learner.free_question(
                knows, level, f"{occasion} {player.id}", besides=before
            )
            posed[player.id] = OwnSum(room.version, now, level, question.text, before)
    return _with_sums(room, match.meanwhile | posed) if posed else room


def answer(room: Room, tap: Tap, colour: str, number: int, given: int) -> Change:
    """An answer that was on its way as her own turn began, or as the game ended, still counts."""
    player = seating.seated(room, colour)
    require(_is_alone_on_a_device(room, player) and player.device == tap.device, Reason.NOT_YOURS)
    asked = room.match.meanwhile.get(player.id) if room.match else None
    if not (room.match and asked and asked.number == number and not asked.outcome):
        raise RefusalError(Reason.STALE)
    require(0 <= given <= cards.HIGHEST, Reason.ILLEGAL)
    right = given == questions.named(asked.question).answer
    answered = replace(asked, outcome="right" if right else "missed")
    room = _with_sums(room, room.match.meanwhile | {player.id: answered})
    change = Change(replace(room, jar=room.jar + right))
    return answers.recorded(change, player, FirstAnswer(asked.question, right), tap)


def view(room: Room, held: tuple[Colour, ...]) -> SumView | None:
    """The latest sum of the one child who holds this device, unless it is her turn."""
    match, turn = room.match, room.turn
    if not (match and match.meanwhile and turn and held) or turn.seat in held or room.paused:
        return None
    player = room.seats[held[0]]
    asked = match.meanwhile.get(player.id)
    if not (asked and _is_alone_on_a_device(room, player) and _wants_them(player, _switch(room))):
        return None
    question = questions.named(asked.question)
    offered = cards.five(question, f"{asked.number} {player.id}")
    return SumView(player.colour, asked.number, question, offered, asked.outcome)


def jar(room: Room) -> Any:
    """The game's view of the jar, if it has one."""
    hook = room.rules.meanwhile
    return hook.jar(room.campaign, room.jar) if hook else None


def only_of(room: Room, people: Set[int]) -> Room:
    """The room without anybody else's sums."""
    sums = room.match.meanwhile if room.match else {}
    kept = {person: asked for person, asked in sums.items() if person in people}
    return room if kept == sums else _with_sums(room, kept)


def _level(player: Player) -> Level:
    """The dice name no kind of sum, so beside them a child's age and answers decide."""
    level = answers.level_of(player)
    return "growing" if level == "box" and player.age is not None else level


def _switch(room: Room) -> Option | None:
    return next((each for each in room.offered if each.name == "meanwhile" and each.per_seat), None)


def _wants_them(player: Player, switch: Option | None) -> bool:
    return switch is not None and options.of_seat(player, switch) == "on"


def _is_alone_on_a_device(room: Room, player: Player) -> bool:
    """On a shared device, nobody could tell who has answered."""
    return room.held_by(player.device) == (player.colour,)


def _with_sums(room: Room, sums: dict[int, OwnSum]) -> Room:
    assert room.match
    return replace(room, match=replace(room.match, meanwhile=sums))
