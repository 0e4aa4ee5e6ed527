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
    knows = learner.after(player.learner, question, right=right, helped=helped)
    knows = replace(knows, first_race=player.is_new_to_the_race)
    room = change.room.with_player(replace(player, knows=knows))
    return Change(room, (*change.effects, Answered(player.id, answer, tap.now + tap.utc_offset)))


def after_a_game(room: Room) -> Room:
    """Ends the first race of each child who is old enough for the printed game."""
    for player in room.seats.values() if room.rules.first_answer else ():
        if player.knows and player.age and not player.little:
            room = room.with_player(replace(player, knows=replace(player.knows, first_race=False)))
    return room


def level_of(player: Player) -> Level:
    return cast(Level, options.of_seat(player, _LEVEL))


def level_on_paper(player: Player, *, has_answered: bool) -> Level:
    """The player's level. `box` and `growing` name no kind of sum, so her age and her skill
    speak for them, unless one was chosen and there are answers to go by."""
    level = level_of(player)
    if level not in ("box", "growing") or (has_answered and _LEVEL.name in player.options):
        return level
    if player.age is not None:
        return learner.level_of(player.learner)
    return "dots" if player.little and not has_answered else "box"
