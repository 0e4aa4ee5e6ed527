"""A child's first answer goes into their record with its move, and so exactly once."""

from msgspec.structs import replace

from app.learning import learner
from app.rooms.room import Answered, Change, Room


def noted(before: Room, change: Change, now: float) -> Change:
    room, move, asks = change.room, change.move, before.rules.first_answer
    if not (asks and before.match and move and move.seat):
        return change
    player, answer = room.seats[move.seat], asks(before.match.state, move.action)
    # What a bot or a borrower answers says nothing of the child.
    if answer is None or player.level or player.lent_to:
        return change
    knows = learner.after(player.knows or learner.Learner(), answer.question, right=answer.right)
    room = room.with_player(replace(player, knows=knows))
    return replace(change, room=room, answered=Answered(player.id, answer, now))
