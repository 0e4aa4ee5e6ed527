"""What is remembered of earlier screens changes no message, and stays where it belongs."""

import random

import pytest

from app import kinds
from app.games.chance import Chance
from app.games.registry import GAMES
from app.rooms import arrivals, seating
from app.rooms.changes import Tap
from app.rooms.scene import Play, PublicSeat, Scene
from app.server.tunnel import Tunnel
from app.settings import Settings
from app.web.rendering import parts, shortcuts, table, templating
from app.web.rendering.feed import Feed
from app.web.rendering.languages import translations
from app.web.rendering.screens import Screens
from harness.race import race
from tests.support.unstored import UnstoredTable, visitor

ODD_NAMES = ("<i>'Ema'", '"&amp; %s', "<!SLOT!here<!SLOT!")
OTHER_NAMES = ("Žofie", "Kryštof", "Matylda")


def new_screens():
    return Screens(templating.environment("cs", translations("cs"), ""), Settings(), Tunnel())


def messages(screens, game, names):
    """All that three players are sent, from the lobby on. Only the names differ between calls."""
    room = arrivals.open_room(game, "a", names[0])
    for device, name in zip("bc", names[1:], strict=True):
        room = seating.add_player(room, device, name, "")
    live, luck, sent = UnstoredTable(room), random.Random(1), []
    live.presence.devices = frozenset("abc")
    feeds = [Feed(live, screens, visitor(device)) for device in "abc"]
    for _ in range(150):
        sent += [feed.next() or "" for feed in feeds]
        if (room := live.room).result:
            break
        device = room.seats[room.turn.seat].device if room.turn else "a"
        tap = Tap(device, set("abc"), Chance(luck.randrange), Chance(luck.randrange), 0)
        action = luck.choice(room.turn.actions) if room.turn else "start"
        live.take(kinds.act(room, tap, action, room.version))
    return sent


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_drawn_the_same_if_nothing_is_remembered(game, monkeypatch):
    screens = new_screens()
    messages(screens, game, OTHER_NAMES)
    remembered = messages(screens, game, ODD_NAMES)
    monkeypatch.setattr(shortcuts, "KEPT_OF_A_MACRO", 0)
    monkeypatch.setattr(shortcuts, "KEPT_OF_A_GAME", 0)
    assert messages(new_screens(), game, ODD_NAMES) == remembered
    assert "<b>&lt;i&gt;&#39;Ema&#39;</b>" in remembered[-1]
    assert "<b>&lt;!SLOT!here&lt;!SLOT!</b>" in remembered[-1]
    for unwanted in ("<i>'", "<!", *OTHER_NAMES):
        assert not any(unwanted in message for message in remembered), unwanted


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_rooms_share_holds_a_name_or_a_link(game, monkeypatch):
    remembered = []

    def noting(_size):
        def noted(draw):
            def draw_and_note(*arguments):
                drawn = draw(*arguments)
                remembered.append(repr((arguments, getattr(drawn, "_pieces", drawn))))
                return drawn

            return draw_and_note

        return noted

    monkeypatch.setattr(parts, "lru_cache", noting)
    monkeypatch.setattr(table, "lru_cache", noting)
    last = messages(new_screens(), game, OTHER_NAMES)[-1]
    everything = "".join(remembered)
    assert all(mark in everything for mark in ("<main", "data-piece", "data-event"))
    assert "Žofie" in last
    assert not any(own in everything for own in (*OTHER_NAMES, "/r/token"))


def test_a_game_is_not_asked_to_draw_a_seat_that_has_left(monkeypatch):
    """A replay keeps the names of all who began the game."""
    game, asked = GAMES["raz-dva"], []
    monkeypatch.setitem(game.regions, "seat", lambda _play, colour: asked.append(colour) or [])
    names = dict(zip(("red", "blue", "green"), OTHER_NAMES, strict=True))
    play = Play("red", (), False, race().seen_by(None), names, {}, game.scenery)
    seats = tuple(PublicSeat(c, names[c], False, None, False, False) for c in ("red", "blue"))
    live = UnstoredTable(arrivals.open_room(game.id, "a", ""))
    new_screens().context(live, visitor("a"))["table"](Scene(1, play, seats, (), {}))
    assert asked == ["red", "blue"]
