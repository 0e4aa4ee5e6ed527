"""A house's actions: those of any room, and its own."""

from collections.abc import Mapping

from app.houses import campaigns, erasing, hands, shelf, upkeep
from app.houses.keepsakes import wardrobe
from app.rooms import actions, commands, hosts, options, play
from app.rooms.changes import Change, Tap
from app.rooms.commands import Handler
from app.rooms.room import Room


def _start(room: Room, tap: Tap) -> Change:
    return play.start(campaigns.conclude(room), tap)


def _switch_game(room: Room, tap: Tap, game: str) -> Room:
    return options.switch_game(campaigns.conclude(room), tap, game)


def _rematch(room: Room, tap: Tap) -> Change:
    if campaigns.ceremony_in_lobby(room):
        hosts.require_leader(room, tap)
        return Change(play.to_the_lobby(campaigns.conclude(room)))
    return play.rematch(campaigns.conclude(room), tap)


def _move(room: Room, tap: Tap, action: str) -> Change:
    """Between games, the only moves are the ceremony's."""
    if room.turn:
        return play.move(room, tap, action)
    if command := commands.parse(action, {"ask": hands.ask, "hand": hands.lend}):
        return command.run(room, tap)
    return campaigns.perform(room, tap, action)


HANDLERS: Mapping[str, Handler] = {
    **actions.HANDLERS,
    "start": _start,
    "game": _switch_game,
    "rematch": _rematch,
    "shelve": shelf.shelve,
    "resume": shelf.resume,
    "discard": shelf.discard,
    "season": campaigns.begin_a_season,
    "keepsake": wardrobe.act,
    "erase": erasing.erase_sums,
    "forget": erasing.forget,
    "delete": upkeep.delete,
}


def act(room: Room, tap: Tap, action: str) -> Change:
    return actions.act(room, tap, action, HANDLERS, _move)
