"""The actions of every room that has a host. What the room does not know goes to the game."""

from collections.abc import Callable, Mapping

from app.rooms import (
    absence,
    ages,
    bots,
    claims,
    commands,
    difficulty,
    hosts,
    knocks,
    meanwhile,
    notes,
    options,
    play,
    reactions,
    seating,
)
from app.rooms.changes import Change, Tap
from app.rooms.commands import Handler
from app.rooms.room import Room

RESERVED = frozenset({
    "start", "rematch", "abandon", "remove", "colour", "option", "game", "age", "bot", "cover",
    "borrow", "wait", "claim", "allow", "deny", "noted", "host", "sit", "forget", "shelve",
    "resume", "discard", "delete", "again", "erase", "react", "season", "keepsake", "reactions",
    "unhost", "nobody", "easier", "harder", "meanwhile",
})  # fmt: skip
"""The verbs that belong to rooms and houses. A game must use none of them."""


def _option(room: Room, tap: Tap, name: str, value: str, colour: str = "") -> Change:
    return play.adjust(room, options.choose(room, tap, name, value, colour), tap)


def _age(room: Room, tap: Tap, colour: str, years: int) -> Change:
    return play.adjust(room, ages.give(room, tap, colour, years), tap)


def _easier(room: Room, tap: Tap, colour: str) -> Change:
    return play.adjust(room, difficulty.easier(room, tap, colour), tap)


def _harder(room: Room, tap: Tap, colour: str) -> Change:
    return play.adjust(room, difficulty.harder(room, tap, colour), tap)


def _noted(room: Room, tap: Tap) -> Room:
    """Any tap marks a note as read."""
    return room


HANDLERS: Mapping[str, Handler] = {
    "start": play.start,
    "rematch": play.rematch,
    "again": play.ask_again,
    "abandon": play.abandon,
    "remove": play.remove,
    "game": options.switch_game,
    "option": _option,
    "age": _age,
    "easier": _easier,
    "harder": _harder,
    "colour": seating.recolour,
    "sit": seating.sit,
    "bot": bots.add,
    "cover": absence.cover,
    "borrow": absence.borrow,
    "wait": absence.wait_for,
    "claim": claims.claim,
    "nobody": claims.decline_offers,
    "allow": claims.allow,
    "deny": knocks.deny,
    "host": hosts.appoint,
    "unhost": hosts.remove,
    "reactions": reactions.switch,
    "noted": _noted,
    "meanwhile": meanwhile.answer,
}


def act(
    room: Room,
    tap: Tap,
    action: str,
    handlers: Mapping[str, Handler],
    otherwise: Callable[[Room, Tap, str], Change] = play.move,
) -> Change:
    # With plain forms there is no socket to say so: a tap is how an owner returns.
    back = notes.mark_read(absence.welcome_back(room, {tap.device}), tap.device)
    command = commands.parse(action, handlers)
    change = command.run(back, tap) if command else otherwise(back, tap, action)
    return play.look_away(room, change, tap)
