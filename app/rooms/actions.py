"""Which change an action's text asks for. What the room does not know goes to the game."""

from app.rooms import options, play, seating
from app.rooms.room import Change, Room, Tap


def act(room: Room, tap: Tap, action: str, version: int | None) -> Change:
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
            return Change(options.choose(room, tap, name, value, *colour))
        case ["game", game]:
            return Change(options.switch_game(room, tap, game))
        case ["little", colour, "on" | "off" as switch]:
            return Change(options.mark_little(room, tap, colour, little=switch == "on"))
        case _:
            return play.move(room, tap, action, version)
