"""A house's finished game, watched again through its route, is what an onlooker was sent."""

import asyncio
import dataclasses
import json
import random
import secrets
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

from app import kinds
from app.games import raz_dva
from app.games.registry import GAMES
from app.houses import file as house_file
from app.houses import upkeep
from app.live import replays
from app.rooms import arrivals
from app.settings import Settings
from app.store.database import migrate
from app.web.application import create_app
from app.web.rendering import assets
from app.web.rendering.feed import Feed
from harness.house import best_action, house_after
from harness.screen import Screen
from tests.support.evening import Evening, at_home
from tests.support.unstored import ORIGIN, visitor

SAVED = Path(__file__).parents[1] / "saved/1-houses"
NOTES = json.loads((SAVED / "notes.json").read_bytes())


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(secrets, "randbelow", random.Random(0).randrange)


class Family:
    """At a real table, with an onlooker. Each device is named after its player."""

    def __init__(self, site, http) -> None:
        self.site, self.http = site, http
        self.sent = []
        """To the onlooker, after the start and after each move of the game in hand."""

    async def open(self, room, entries=()):
        await self.enter(await self.site.rooms.open(room, entries))

    async def enter(self, token):
        self.link, self.table = f"/r/{token}", await self.site.rooms.find(token, fresh=True)
        self.feed = Feed(self.table, self.site.pages.screens["en"], visitor("onlooker", "en"))

    async def do(self, device, *taken, moves=False):
        for action in taken:
            await self.table.apply(
                device, lambda room, tap, a=action: kinds.act(room, tap, a, room.version)
            )
            self.table.presence.devices = frozenset(p.device for p in self.table.room.players)
            message = self.feed.next()
            if moves:
                self.sent.append(Screen(message))

    async def start(self):
        self.sent = []
        await self.do("Máma", "start", moves=True)

    async def play(self, until=lambda _room: False, *, slips=False):
        while (room := self.table.room).turn and not until(room):
            seat, offered = room.turn
            if room.game == "raz-dva":
                right = room.rules.bot(room.rules.view(room.match.state, seat), None, "hard", None)
                action = offered[0] if slips and not secrets.randbelow(4) else right
            else:
                peeks = [a for a in offered if a.startswith("peek")]
                action = peeks[0] if peeks else best_action(room.match.state)
            await self.do(room.seats[seat].holder, action, moves=True)

    async def get(self, page, **query):
        return await self.http.get(f"{self.link}/{page}", params=query)

    async def watch(self, number, **query):
        response = await self.get(f"games/{number}", **query)
        assert response.status_code == 200, response.text
        return Screen(response.text)

    async def sees_what_was_sent(self, number):
        *in_play, last = self.sent
        for move, sent in enumerate(in_play):
            again = await self.watch(number, move=move, part="")
            assert markup(again, "#room") == markup(sent, "#room"), move
            assert not sent.has("#events") or markup(again, "#events") == markup(sent, "#events")
        for query in ({}, {"move": len(in_play)}, {"move": "9" * 5000}):
            end = await self.watch(number, **query)
            assert (end.status, end.version, end.turn) == ("finished", last.version, None)
            assert markup(end, "#room .board") == markup(last, "#room .board")
            assert (end.actions, end.has(".report")) == ([], False)


def markup(screen, selector):
    """Without the house's marks and stage, which are today's."""
    node = LexborHTMLParser(screen.html).css_first(selector)
    for name in ("stage", *at_home().room.marks):
        node.attrs[f"data-{name}"] = ""
    return node.html


@pytest.fixture
def evening(database_url):
    @asynccontextmanager
    async def at_the_table():
        app = create_app(Settings(database_url=database_url, rate_limits=False))
        database = app.state.site.database
        await migrate(database)
        options = {"base_url": ORIGIN, "headers": {"Accept-Language": "en"}}
        try:
            async with httpx.AsyncClient(transport=httpx.ASGITransport(app), **options) as http:
                yield Family(app.state.site, http)
        finally:
            await database.close()

    async def tell(story):
        async with at_the_table() as family:
            await story(family)

    return lambda story: asyncio.run(tell(story))


def test_a_hunt_is_shown_as_it_was_after_leaving_shelving_and_resuming(evening):
    async def story(family):
        await family.open(at_home("Pepa", "Žofie").do("Máma", "option:memory:on").room)
        await family.start()
        await family.play(until=lambda room: room.turn.seat == "green")
        await family.do("Žofie", "remove:green", moves=True)
        await family.play(until=lambda room: room.turn == ("blue", ("done",)))
        await family.do("Máma", "shelve", "game:raz-dva", "start", "abandon")
        await family.do("Máma", f"resume:{family.table.room.kind.shelved[0].id}")
        await family.play()
        await family.do("Máma", "rematch", "game:raz-dva")

        await family.sees_what_was_sent(1)
        assert any(sent.has(".watched") for sent in family.sent)
        first = await family.watch(1, move=0)
        assert first.text(".seat b") == "Máma Pepa Žofie"
        assert (first.has("#wooden-floor"), first.has("#swamp-box")) == (True, False)
        assert first.progress == (2, 0)

    evening(story)


@pytest.mark.parametrize(
    "helps",
    [
        (),
        pytest.param(("option:sums:dots:blue", "option:hands:on:blue"), marks=pytest.mark.thorough),
    ],
)
def test_a_race_is_shown_as_it_was_and_its_steps_pass_over_every_miss(evening, helps):
    async def story(family):
        await family.open(at_home("Pepa").room)
        await family.do("Máma", "game:raz-dva", *helps)
        await family.start()
        await family.play(until=lambda room: room.turn.seat == "red" and len(room.turn.actions) > 2)
        await family.do("Máma", "option:counting:auto:red", moves=True)
        await family.play(slips=True)
        await family.do("Máma", "rematch", "game:ponozkozrouti")
        await family.sees_what_was_sent(1)

        eventful = [sent for sent in family.sent[1:] if sent.has("#events")]
        assert 0 < len(eventful) < len(family.sent) - 1
        assert (await family.watch(1)).values("[type=range]", "max") == [str(len(eventful))]
        for step, sent in enumerate(eventful, 1):
            assert (await family.watch(1, step=step, part="")).version == sent.version
        middle = await family.watch(1, step=5)
        assert middle.values("nav button[name=step]", "value") == ["4", "6"]
        assert (middle.has("#swamp-box"), middle.has("#wooden-floor")) == (True, False)

    evening(story)


def test_a_stored_house_shows_its_games_and_no_more_to_a_player(evening, database_url):
    shutil.copy(SAVED / "database.sqlite", database_url.removeprefix("sqlite:///"))

    async def story(family):
        noted = NOTES["rooms"]["ceremony"]
        await family.enter(noted["link"].rpartition("/")[2])
        end = await family.watch(3)
        assert (end.pieces, end.tiles) == (
            noted["position"]["pieces"],
            noted["seen"]["red"]["tiles"],
        )

        await family.enter(NOTES["rooms"]["twenty-wins"]["link"].rpartition("/")[2])
        before = family.table.stored
        for number in (1, 5, 20):
            family.http.cookies.clear()
            strangers = await family.watch(number, move=9, part="")
            family.http.cookies.clear()
            family.http.cookies.update(NOTES["cookies"]["red"])
            assert (await family.watch(number, move=9, part="")).html == strangers.html
            assert not strangers.has("button, .peeked, .faint")
        # The release kept no name of the one who left this game.
        start, end = [await family.watch(5, move=move) for move in (0, 999)]
        assert [len(seen.values(".seat", "data-colour")) for seen in (start, end)] == [3, 2]
        assert (family.table.stored, family.table.presence.devices) == (before, frozenset())

    evening(story)


def test_a_hunt_has_the_art_of_open_rooms_alone_while_a_race_is_on_the_table(evening):
    async def story(family):
        room, entries, _records = house_file.read(json.dumps(house_after(6)).encode(), "Máma", 0)
        await family.open(Evening(room, "Máma", "Pepa").room, entries)
        await family.start()
        await family.play()
        await family.do("Máma", "rematch", "game:raz-dva")

        page = await family.watch(7)
        sealed = [link for link in page.values("link", "href") if "/sealed/" in link]
        assert sealed
        assert {(await family.http.get(link)).status_code for link in sealed} == {200}
        assert "torch" not in page.html
        shut = await family.get(f"static/{assets.release()}/ponozkozrouti/sealed/torch/torch.js")
        assert shut.status_code == 404
        from_the_file = await family.get("games/6")
        assert from_the_file.status_code == 410
        assert "came in the house's file" in Screen(from_the_file.text).notice

    evening(story)


def test_a_kept_room_shows_its_game_and_says_what_it_cannot_show(evening, monkeypatch):
    async def story(family):
        await family.open(Evening(arrivals.open_room("raz-dva", "Máma", ""), "Pepa").room)
        await family.start()
        await family.play()
        assert (await family.get("games/1")).status_code == 404
        await family.table.apply("Máma", lambda room, tap: upkeep.keep(room, tap, ""))

        with monkeypatch.context() as later:
            later.setitem(GAMES, "raz-dva", dataclasses.replace(raz_dva.GAME, version=99))
            refused = await family.get("games/1")
        assert refused.status_code == 410
        assert "rules have changed" in Screen(refused.text).notice
        assert Screen(refused.text).values("a.go", "href") == [f"{family.link}/chronicle"]

        assert (await family.watch(1, move="")).text(".seat b") == "Crocodile Pepa"
        for number in ("0", "2", "-1", "one", "²", "9" * 5000):
            assert (await family.get(f"games/{number}")).status_code == 404
        for field in ("move", "step"):
            for count in ("-1", "1.5", "last", "²", "\0"):
                refused = await family.get("games/1", **{field: count})
                assert refused.status_code == 422
                assert "whole numbers" in Screen(refused.text).notice

    evening(story)


def test_a_game_is_replayed_once_while_it_is_watched(evening, database_url, monkeypatch):
    shutil.copy(SAVED / "database.sqlite", database_url.removeprefix("sqlite:///"))
    replayed, watch = [], replays.watch
    monkeypatch.setattr(replays, "watch", lambda *stored: replayed.append(1) or watch(*stored))
    monkeypatch.setattr(replays, "KEPT", 2)

    async def story(family):
        await family.enter(NOTES["rooms"]["ceremony"]["link"].rpartition("/")[2])
        await asyncio.gather(*(family.watch(1, step=step, part="") for step in range(5)))
        assert len(replayed) == 1
        for number, so_far in ((2, 2), (1, 2), (3, 3), (1, 3), (2, 4)):
            await family.watch(number, part="")
            assert len(replayed) == so_far

    evening(story)
