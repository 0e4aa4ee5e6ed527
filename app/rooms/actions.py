"""Which change an action's text asks for. What the room does not know goes to the game."""

from app.houses import campaigns, erasing, shelf, upkeep
from app.houses.keepsakes import wardrobe
from app.rooms import (
    absence,
    ages,
    bots,
    claims,
    hosts,
    knocks,
    notes,
    options,
    play,
    reactions,
    seating,
)
from app.rooms.refusals import Reason, require
from app.rooms.room import Change, Room, Tap

RESERVED = frozenset({
    "start", "rematch", "abandon", "remove", "colour", "option", "game", "little", "age", "bot",
    "cover", "borrow", "wait", "claim", "allow", "deny", "noted", "host", "sit", "forget",
    "shelve", "resume", "discard", "delete", "again", "erase", "react", "season", "keepsake",
    "reactions", "unhost", "nobody",
})  # fmt: skip
"""The verbs that are a room's own. A new game must use none of them."""


def act(room: Room, tap: Tap, action: str, version: int | None) -> Change:
    # With plain forms there is no socket to say so: a tap is how an owner returns.
    back = notes.mark_read(absence.welcome_back(room, {tap.device}), tap.device)
    return play.look_away(room, _act(back, tap, action, version), tap)


def _act(room: Room, tap: Tap, action: str, version: int | None) -> Change:
    if room.turn and action in room.turn.actions:
        # A game that is older than one of the room's verbs goes on working.
        return play.move(room, tap, action, version)
    if action.partition(":")[0] in ("abandon", "shelve", "remove"):
        # Moves go on while the host thinks it over, but a late tap must not hit the next game.
        require(version is None or version >= room.begun, Reason.STALE)
    if action.partition(":")[0] in ("start", "resume", "game"):
        room = campaigns.conclude(room)
    match action.split(":"):
        case ["start"]:
            return play.start(room, tap)
        case ["rematch"]:
            return play.rematch(room, tap)
        case ["abandon"]:
            return play.abandon(room, tap)
        case ["remove", colour]:
            return play.remove(room, tap, colour)
        case ["colour", colour, wanted]:
            return Change(seating.recolour(room, tap.device, colour, wanted))
        case ["option", name, value, *colour] if len(colour) <= 1:
            return play.adjust(room, options.choose(room, tap, name, value, *colour), tap)
        case ["age", colour, years]:
            return play.adjust(room, ages.give(room, tap, colour, years), tap)
        case ["again"]:
            return Change(play.ask_again(room, tap))
        case ["game", game]:
            return Change(options.switch_game(room, tap, game))
        case ["little", colour, "on" | "off" as switch]:
            return Change(ages.mark_little(room, tap, colour, little=switch == "on"))
        case ["bot", level]:
            return Change(bots.add(room, tap, level))
        case ["cover", colour]:
            return absence.cover(room, tap, colour)
        case ["borrow", colour]:
            return absence.borrow(room, tap, colour)
        case ["wait", colour]:
            return absence.wait_for(room, tap, colour)
        case ["claim", player]:
            return claims.claim(room, tap, seating.numbered(room, player))
        case ["allow", knock]:
            return claims.allow(room, tap, knock)
        case ["deny", knock]:
            return Change(knocks.deny(room, tap, knock))
        case ["noted"]:
            return Change(room)
        case ["nobody"]:
            return Change(claims.decline_offers(room, tap.device))
        case ["host", player]:
            return Change(hosts.appoint(room, tap, player))
        case ["unhost", host]:
            return Change(hosts.remove(room, tap, host))
        case ["sit", player]:
            return Change(seating.sit(room, tap, player))
        case ["forget", player]:
            return erasing.forget(room, tap.device, player, name=False)
        case ["forget", player, "name"]:
            return erasing.forget(room, tap.device, player, name=True)
        case ["erase", player]:
            return erasing.erase_sums(room, tap, player)
        case ["keepsake", player, *words]:
            return Change(wardrobe.act(room, tap, player, words))
        case ["reactions", "on" | "off" as switch]:
            return Change(reactions.switch(room, tap.device, on=switch == "on"))
        case ["shelve"]:
            return shelf.shelve(room, tap)
        case ["resume", game]:
            return shelf.resume(room, tap, game)
        case ["discard", game]:
            return Change(shelf.discard(room, tap.device, game))
        case ["season"]:
            return campaigns.begin_a_season(room, tap, version)
        case ["delete"]:
            return Change(upkeep.mark_deleted(room, tap.device, deleted=True))
        case _:
            return play.move(room, tap, action, version)
