"""Houses with a past, as the first release stored them."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from sqlalchemy import make_url

from app.games.ponozkozrouti import GAME
from harness.arrange import arrange
from harness.device import Device
from harness.house import LAST_TAP, about_to_win, best_action
from harness.hunt import ROOM_RULES
from harness.ports import LOOPBACK
from harness.race import LAST_ANSWER, about_to_finish
from harness.server import Server, ustolu
from harness.store import opened
from tests.support.sql import query

SAVED = Path(__file__).parent / "1-houses"
NOTES = json.loads((SAVED / "notes.json").read_bytes())
HOUSES = "twenty-wins", "ceremony", "set-aside"


@pytest.fixture(
    scope="module",
    params=[
        "database.sqlite on sqlite",
        pytest.param("backup.gz on sqlite", marks=pytest.mark.thorough),
        "backup.gz on postgresql",
    ],
)
def saved(request, new_database, tmp_path_factory):
    """Each test has a room of its own in it."""
    sample, _, database = request.param.split()
    url = new_database(database)
    if sample == "backup.gz":
        restored = ustolu("restore", str(SAVED / sample), USTOLU_DATABASE_URL=url)
        assert restored.returncode == 0, restored.stderr
    else:
        shutil.copy(SAVED / sample, make_url(url).database)
    with opened(url) as store:
        store.age(400)
    with Server(url, tmp_path_factory.mktemp("saved"), fork=True) as server:
        yield server
        assert "Traceback" not in server.log


class Family:
    """Back in one of the rooms, which is as they left it."""

    def __init__(self, server: Server, name: str, stack: ExitStack) -> None:
        self.noted = NOTES["rooms"][name]
        self._store = stack.enter_context(opened(server.database_url))
        self.seats = {seat: stack.enter_context(Device(server)) for seat in ("red", "blue")}
        for seat, device in self.seats.items():
            for cookie, value in NOTES["cookies"][seat].items():
                device.http.cookies.set(cookie, value, LOOPBACK)
            device.visit(self.noted["link"])
        self.host = self.seats["red"]
        self.sees(self.noted)
        room = self._store.find(self.host.link).id
        logged = query(server, f"SELECT count(*) FROM moves WHERE room = {room}")
        assert logged == [(self.noted["moves"],)]
        if name in HOUSES:
            assert list(self.host.look().progress) == self.noted["progress"]
            assert_tells_all_of(name, self.host)

    @property
    def room(self):
        return self._store.find(self.host.link).room

    def sees(self, noted, *, resumed=False):
        for seat, seen in noted["seen"].items():
            screen = self.seats[seat].look()
            version = {"version": screen.version} if resumed else {}
            assert screen.position._asdict() == noted["position"] | version
            assert screen.tiles == seen["tiles"]
            assert set(seen["actions"]) <= set(screen.actions)

    def play_to_the_end(self):
        while (room := self.room).turn:
            mover = self.seats[room.turn.seat]
            assert mover.act(best_action(room.match.state), room.version).status_code == 303


def assert_tells_all_of(name, host, **campaign):
    """Today's file may say more than the saved one, but nothing else."""

    def as_far_as(old, new):
        if isinstance(old, dict):
            return {key: as_far_as(old[key], new[key]) for key in old}
        if isinstance(old, list):
            return [as_far_as(*both) for both in zip(old, new, strict=True)]
        return new

    old = json.loads((SAVED / f"{name}.json").read_bytes())
    del old["format"]
    old["campaign"] |= campaign
    assert as_far_as(old, host.get("export").json()) == old


def race_and_come_back(family):
    host, before = family.host, family.room.campaign
    arrange(host.do("game:raz-dva", "start"), about_to_finish())
    assert host.do(LAST_ANSWER).look().values("#room", "data-creatures") == ["1"]
    host.do("rematch", "game:ponozkozrouti")
    assert family.room.campaign == before


def test_a_house_with_twenty_wins_has_its_twenty_first(saved, stack):
    family = Family(saved, "twenty-wins", stack)
    assert sum(player.wins for player in family.room.players) == 20
    family.host.do("start")
    family.play_to_the_end()
    assert family.host.look().progress == (42, 4)
    assert len(family.host.get("export").json()["chronicle"]) == 21
    family.host.do("rematch")
    race_and_come_back(family)


def test_the_winner_sticks_the_second_sticker_and_opens_the_door(saved, stack):
    family = Family(saved, "ceremony", stack)
    winner = family.seats[family.noted["winner"]]
    assert winner.do("stick", "door").look().progress == (6, 1)
    family.host.do("rematch")
    race_and_come_back(family)
    family.host.do("start")
    assert "rainbow" in family.room.match.state.rules


def test_games_set_aside_go_on_and_a_peek_is_still_one_players(saved, stack):
    family = Family(saved, "set-aside", stack)
    race_and_come_back(family)
    for shelved in family.noted["shelved"]:
        family.host.do(f"resume:{shelved['id']}")
        family.sees(shelved, resumed=True)
        family.play_to_the_end()
        family.host.do("rematch")
    assert family.host.look().progress == (6, 1)


def test_in_a_stored_game_a_spent_token_is_not_paid_with_another(saved, stack):
    family = Family(saved, "spent-token", stack)
    before = family.room.match.state
    assert (before.tiles[before.elf.cell], before.turn) == ("blue:basket", "blue")
    assert before.elf.tokens == ("wardrobe", "trunk")
    family.seats["blue"].do("search")
    after = family.room.match.state
    assert (after.elves, after.bag, after.turn) == (before.elves, before.bag, "red")
    family.play_to_the_end()


@pytest.mark.parametrize(
    ("name", "stickers", "doors"), [("twenty-wins", 40, 4), ("ceremony", 6, 1), ("set-aside", 2, 0)]
)
@pytest.mark.both_databases
def test_a_saved_house_file_makes_the_house_with_every_earned_door(name, stickers, doors, device):
    host = device()
    assert host.upload((SAVED / f"{name}.json").read_bytes()).status_code == 303
    assert_tells_all_of(name, host, doors=doors)
    playing = host.do("claim:1", "claim:2", "start").look()
    assert (playing.status, playing.progress) == ("playing", (stickers, doors))


def assert_begins_the_second_season(host, room):
    before, had = room(), host.get("export").json()
    lobby = host.do("season").look()
    assert (lobby.values("#room", "data-season"), lobby.progress) == (["2"], (40, 4))
    seen = GAME.legacy.view(room().campaign)
    assert (seen.stickers, seen.trail, seen.opened, seen.to_stick) == (0, (), (), 0)
    (first,) = seen.earlier
    assert (first.trail, first.opened) == (before.campaign.trail, ROOM_RULES)
    assert (len(first.trail), room().players) == (24, before.players)
    had["campaign"]["seasons_began"] = [20]
    assert host.get("export").json() == had
    arrange(host.do("start"), about_to_win())
    assert host.do(LAST_TAP, "stick", "stick").look().progress == (42, 4)
    assert GAME.legacy.view(room().campaign).trail == ("red", "red")


@pytest.mark.both_databases
@pytest.mark.thorough
def test_a_house_with_twenty_wins_begins_the_second_season_with_all_it_had(
    database, new_database, tmp_path, stack
):
    url = new_database(database)
    assert ustolu("restore", str(SAVED / "backup.gz"), USTOLU_DATABASE_URL=url).returncode == 0
    family = Family(stack.enter_context(Server(url, tmp_path, fork=True)), "twenty-wins", stack)
    assert_begins_the_second_season(family.host, lambda: family.room)


@pytest.mark.both_databases
def test_so_does_the_house_that_its_file_makes(device, stack):
    host = device()
    host.upload((SAVED / "twenty-wins.json").read_bytes())
    store = stack.enter_context(opened(host.server.database_url))
    host.do("claim:1", "claim:2")
    assert_begins_the_second_season(host, lambda: store.find(host.link).room)
