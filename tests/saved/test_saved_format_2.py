"""All that format 2 added opens whole: from a database, from its backup and from a house file."""

import asyncio
import base64
import json
import zlib
from pathlib import Path

import msgspec
import pytest

from app.games.registry import GAMES
from app.store import database as databases
from app.store import houses, tickets
from harness.ports import LOOPBACK
from harness.screen import Screen
from harness.store import opened
from tests.support.saved import put_in_place

SAVED = Path(__file__).parent / "2"
NOTES = json.loads((SAVED / "notes.json").read_bytes())
HOUSE, CLASS, TICKET = NOTES["house"], NOTES["class"], NOTES["ticket"]


def contents(file: bytes) -> dict:
    """Unpacked, and without what depends on today's date."""
    found = json.loads(file)
    for packed in found.keys() & {"games", "sums"}:
        found[packed] = json.loads(zlib.decompress(base64.b64decode(found[packed])))
    for game in found.get("games", ()):
        rules = GAMES[game.get("game", found["game"])]
        game["state"] = msgspec.convert(game["state"], rules.state_type)
    for elf in found["elves"]:
        del elf["little"]
        elf["age_given"] = "age_given" in elf
    return found


def is_the_house_of_the_file(host, name: str) -> None:
    assert contents(host.get("export?games=1").content) == contents((SAVED / name).read_bytes())


@pytest.mark.parametrize(
    ("sample", "database"),
    [
        ("database.sqlite", "sqlite"),
        pytest.param("backup.gz", "sqlite", marks=pytest.mark.thorough),
        ("backup.gz", "postgresql"),
    ],
)
def test_everything_is_there_and_goes_on(sample, database_url, start_server, device, stack):
    put_in_place(SAVED / sample, database_url)
    server, store = start_server(), stack.enter_context(opened(database_url))
    # Tablets that have been away for half an hour are let go.
    store.age(days=0)

    def at(link: str, whose: str = ""):
        each = device(server)
        each.link = link
        if whose:
            each.http.cookies.set("ustolu", NOTES["cookies"][whose], LOOPBACK)
        return each

    the_house_has_its_hosts_and_its_past(at)
    the_race_and_the_game_set_aside_go_on(at)
    the_ceremony_goes_on(at(NOTES["ceremony"]["link"], "cousin"))
    the_lesson_goes_on(at)
    assert "U Nováků" in at("/owner/here", "owner").look().text("#houses")
    assert at(NOTES["owner"]).look().has("#classes a[data-class]")
    assert asyncio.run(name_and_ticket(database_url)) == (TICKET["name"], NOTES["cookies"]["zofie"])


def the_house_has_its_hosts_and_its_past(at):
    mum, dad, pepa, newcomer = (at(HOUSE["link"], whose) for whose in ("mum", "dad", "pepa", ""))
    is_the_house_of_the_file(mum, "house.json")
    assert dad.get("sums.csv?lang=en").text == HOUSE["sums"]
    assert pepa.get("sums.csv").status_code == 403
    assert len(Screen(mum.get("key").text).values("li", "data-host")) == 2
    newcomer.look()
    assert newcomer.http.get(HOUSE["key"]).status_code == 303
    assert newcomer.get("sums.csv").status_code == 200
    assert at(HOUSE["former_link"], "mum").post("follow").headers["location"] == HOUSE["link"]
    assert mum.get("export").json()["chronicle"][9]["players"]["yellow"] == [4, ""]
    # One that came in a file, the race of the erased child, and the game together.
    assert [mum.get(f"games/{number}").status_code for number in (9, 10, 11)] == [410, 200, 200]


def the_race_and_the_game_set_aside_go_on(at):
    mum, pepa = (at(HOUSE["link"], whose) for whose in ("mum", "pepa"))
    screen, jar = pepa.look(), mum.get("export").json()["jar"]
    assert screen.position._asdict() == HOUSE["position"]
    assert screen.own_sum._asdict() == HOUSE["open_sum"]
    assert pepa.post("act", aid=screen.own_sum.right).status_code == 303
    assert mum.get("export").json()["jar"] == jar + 1
    lobby = mum.do("roll", "abandon").look()
    (resume,) = lobby.values('button[value^="resume:"]', "value")
    assert mum.do(resume).look().pieces == HOUSE["set_aside"]


def the_ceremony_goes_on(host):
    is_the_house_of_the_file(host, "ceremony.json")
    assert host.do("hand:all", "door").look().progress == (12, 2)
    assert host.get("export").json()["campaign"]["designs"][-1] == NOTES["ceremony"]["design"]


def the_lesson_goes_on(at):
    teacher, adam = at(CLASS["link"], "teacher"), at(CLASS["table"], "adam")
    page = teacher.look()
    assert page.has("#lesson[data-running]")
    assert page.values("[data-pupil]", "data-name") == ["Adam", "Bára", "Cyril", "Dana"]
    assert page.values("[data-pupil][data-come]", "data-name") == ["Adam", "Bára"]
    assert at(CLASS["key"]).get("sums.csv?lang=en").text == CLASS["sums"]
    assert at(CLASS["entrance"], "cyril").look().has("#door[data-step=goodbye]")
    assert adam.look().position._asdict() == CLASS["position"]
    for pupil in (1, 2):
        assert teacher.post("act", action=f"undo:{pupil}").status_code == 303
    assert teacher.get("sums.csv?lang=en").text == CLASS["sums_before_the_lesson"]


async def name_and_ticket(database_url):
    """A server on loopback has no name, and a ticket lasts half a minute."""
    async with databases.opened(database_url) as database:
        cookie = await tickets.redeem(database, TICKET["ticket"], TICKET["bearer"], TICKET["at"])
        return await houses.recall(database, "lasting_name"), cookie


def test_the_house_file_makes_the_same_house(device):
    host = device()
    assert host.upload((SAVED / "house.json").read_bytes()).status_code == 303
    is_the_house_of_the_file(host, "house.json")
    assert host.get("sums.csv?lang=en").text == HOUSE["sums"]
    assert host.look().pieces == HOUSE["position"]["pieces"]


def test_the_file_from_the_middle_of_a_ceremony_has_the_rest_of_it(device):
    host = device()
    assert host.upload((SAVED / "ceremony.json").read_bytes()).status_code == 303
    is_the_house_of_the_file(host, "ceremony.json")
    assert host.look().progress == (12, 1)
    assert host.do("stick", "door").look().progress == (12, 2)
