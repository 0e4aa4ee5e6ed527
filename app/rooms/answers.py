"""A child's first answers, and the level at which they practise."""

from typing import cast

from msgspec.structs import replace

from app.games.registry import GAMES
from app.learning import learner
from app.learning.questions import LEVELS, Level
from app.learning.record import FirstAnswer
from app.rooms import options
from app.rooms.changes import Answered, Change, Move, Tap
from app.rooms.people import Player
from app.rooms.room import Room

_LEVEL = next(o for game in GAMES.values() for o in game.options(None) if o.values == LEVELS)


def noted(before: Room, change: Change, tap: Tap) -> Change:
    """Adds a child's first answer to the change, so that it is stored once, with its move."""
    room, move, asks = change.room, change.effect(Move), before.rules.first_answer
    if not (asks and before.match and move and move.seat):
        return change
    player, answer = room.seats[move.seat], asks(before.match.state, move.action)
    # What a bot or a borrower answers says nothing of the child.
    if answer is None or player.level or player.lent_to:
        return change
    return recorded(change, player, answer, tap)


def recorded(change: Change, player: Player, answer: FirstAnswer, tap: Tap) -> Change:
    question, right, helped = answer
    knows = learner.after(player.knows or learner.Learner(), question, right=right, helped=helped)
    room = change.room.with_player(replace(player, knows=knows))
    return Change(room, (*change.effects, Answered(player.id, answer, tap.now + tap.utc_offset)))


def level_of(player: Player) -> Level:
    return cast(Level, options.of_seat(player, _LEVEL))


def level_on_paper(player: Player, *, has_answered: bool) -> Level:
    """The player's level. `box` and `growing` name no kind of sum, so the age speaks for them
    where it gave that level, or where there are no answers to go by."""
    level, by_age = (
        cast(Level, options.of_seat(each, _LEVEL)) for each in (player, replace(player, options={}))
    )
    if level not in ("box", "growing") or (has_answered and level != by_age):
        return level
    if player.age is not None:
        return "twenty" if by_age == "box" else by_age
    return "dots" if player.little and not has_answered else "box"
