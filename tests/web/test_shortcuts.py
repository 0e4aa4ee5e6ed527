"""Our shortcuts through Jinja give what Jinja's own ways give."""

import random

import markupsafe
import pytest
from jinja2 import Environment
from jinja2.runtime import Context

from app import kinds
from app.games.chance import Chance
from app.games.registry import GAMES
from app.live.room import LiveRoom
from app.rooms import arrivals, seating
from app.rooms.changes import Move, Tap
from app.server.tunnel import Tunnel
from app.settings import Settings
from app.store.rooms import Stored
from app.web.guards.visitors import Visitor
from app.web.rendering import shortcuts, templating
from app.web.rendering.feed import Feed
from app.web.rendering.languages import translations
from app.web.rendering.screens import Screens


def messages(game):
    """All that two players are sent, from the lobby on."""
    screens = Screens(templating.environment("cs", translations("cs"), ""), Settings(), Tunnel())
    room = seating.add_player(arrivals.open_room(game, "a", "<i>'Ema'"), "b", '"&amp; %s', "")
    table, luck, sent = (
        LiveRoom(None, None, Stored(1, "link", 0, room), print, None),
        random.Random(1),
        [],
    )
    feeds = [
        Feed(table, screens, Visitor(d, True, "cs", "http://a.cz", "", False, b"")) for d in "ab"
    ]
    for revision in range(1, 300):
        sent += [feed.next() for feed in feeds]
        if room.result:
            break
        device = room.seats[room.turn.seat].device if room.turn else "a"
        tap = Tap(device, {"a", "b"}, Chance(luck.randrange), Chance(luck.randrange), 0)
        action = luck.choice(room.turn.actions) if room.turn else "start"
        change = kinds.act(room, tap, action, room.version)
        room, table.stored = change.room, Stored(1, "link", revision, change.room)
        table._recent.append((revision, change.effect(Move).events))
    return sent


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_drawn_the_same_without_them(game, monkeypatch):
    quick = messages(game)
    monkeypatch.setattr(shortcuts, "escape", markupsafe.escape)
    monkeypatch.setattr(shortcuts, "kept", lambda macro: macro)
    monkeypatch.setattr(shortcuts.QuickEnvironment, "context_class", Context)
    monkeypatch.setattr(shortcuts.QuickEnvironment, "make_globals", Environment.make_globals)
    assert messages(game) == quick
    assert "&lt;i&gt;&#39;Ema&#39;" in quick[-1]
    assert not any("<i>'" in message for message in quick)
