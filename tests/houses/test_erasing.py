"""What is erased is in no table, no new backup and no new house file."""

from functools import partial
from pathlib import Path

import pytest
from msgspec.structs import replace

from app.games.raz_dva import bot
from app.games.raz_dva.board import SWAMP, Pawn
from app.games.raz_dva.state import AnswerSum, RollSum
from harness.arrange import arrange
from harness.house import win
from harness.screen import Screen
from harness.store import opened
from tests.support import altered
from tests.support.classroom import Classroom
from tests.support.traces import in_a_backup, in_the_file, in_the_tables, says, traces

PEPA, ZOFIE = (2, "blue"), (3, "green")
IN_THE_FILE = {"record", "estimate in a race", "report"}
STORED = IN_THE_FILE | {"estimate", "miss", "wrong answer"}


class Racers:
    """They miss every sum once. They read the position from the database, which is quick."""

    def __init__(self, devices, store) -> None:
        self.host, self._store = devices[0], store
        self.seats = dict(zip(("red", "blue", "green"), devices, strict=False))

    @property
    def room(self):
        return self._store.find(self.host.link).room

    def start(self) -> "Racers":
        for player in self.room.players:
            self.host.do(f"sit:{player.id}")
        self.host.do("start")
        return self

    def play(self, until=lambda _race: False):
        while (room := self.room).turn and not until(race := room.match.state):
            action = bot.choose(room.rules.view(race, race.turn), None, "normal", None)
            if isinstance(race.phase, AnswerSum) and not race.phase.misses:
                action = next(other for other in room.turn.actions if other != action)
            assert self.seats[race.turn].act(action, room.version).status_code == 303
        return self.host

    def finish_soon(self):
        race = self.room.match.state
        pawns = dict.fromkeys(race.pawns, Pawn(SWAMP.finish - 1))
        arrange(self.host, replace(race, pawns=pawns, phase=RollSum()))
        return self.play()

    def until_stuck(self, seat):
        """Everybody has solved a sum, and that seat has just missed another."""

        def is_stuck(race) -> bool:
            missed = race.turn == seat and isinstance(race.phase, AnswerSum) and race.phase.misses
            return missed and all(report.asked for report in race.reports.values())

        self.play(is_stuck)
        if self.room.result:
            # The dice have ended the race first. A class's next one starts by itself.
            self.host.do("rematch", *(["start"] if self.room.kind.is_open else []))
            return self.until_stuck(seat)
        return self.host


@pytest.fixture
def own(start_server):
    return start_server(command=altered.SEEDED)


@pytest.fixture
def racers(own, stack):
    store = stack.enter_context(opened(own.database_url))
    return lambda devices: Racers(devices, store)


@pytest.fixture
def family(house, own, racers):
    devices = house(players=3, server=own)
    devices[0].do("game:raz-dva", "option:loop:kind")
    devices[0].do("option:sums:ten:blue", "option:sums:growing:green")
    return racers(devices)


def races_of_every_kind(family, *leaving):
    """Abandoned, discarded, finished after a break, set aside and running."""
    family.start().until_stuck("green").do("abandon")
    family.start().until_stuck("green").do("shelve")
    family.start().until_stuck("green").do("shelve")
    discarded, resumed = family.room.kind.shelved
    family.host.do(f"discard:{discarded.id}")
    family.start().until_stuck("green").do(*leaving, "shelve", f"resume:{resumed.id}")
    family.play().do("rematch")
    family.start().until_stuck("green").do(*leaving)


def copies(host):
    return in_the_tables(host.server), in_a_backup(host.server), in_the_file(host)


def found(copies, who):
    return [traces(copy, *who) for copy in copies]


def has_it_all(copies, who) -> bool:
    tables, backup, file = found(copies, who)
    return tables >= STORED and backup >= STORED and file >= IN_THE_FILE


@pytest.mark.parametrize(
    "action",
    [
        *(pytest.param(each, marks=pytest.mark.thorough) for each in ("erase:3", "forget:3")),
        "forget:3:name",
    ],
)
@pytest.mark.both_databases
def test_a_childs_answers_go_from_every_copy_and_her_brothers_stay(family, action):
    host = family.host
    races_of_every_kind(family, *([] if action == "erase:3" else ["remove:green"]))
    finished = family.room.kind.games
    before = copies(host)
    assert has_it_all(before, ZOFIE)
    assert all(says(copy, "Žofie") for copy in before)
    assert "Žofie" in host.get(f"games/{finished}").text
    race = family.room.match.state

    after = copies(host.do(action))

    assert found(after, ZOFIE) == [set()] * 3
    stays = action != "forget:3:name"
    assert [says(copy, "Žofie") for copy in after] == [stays] * 3
    assert has_it_all(after, PEPA)
    assert after[-1]["sums"]["2"] == before[-1]["sums"]["2"]
    assert family.room.match.state.learners["blue"] == race.learners["blue"]
    assert family.room.match.state.reports["blue"] == race.reports["blue"]
    replay = host.get(f"games/{finished}")
    assert (replay.status_code, "Žofie" in replay.text) == (200, stays)

    family.finish_soon().do("rematch", f"resume:{family.room.kind.shelved[0].id}")
    family.finish_soon()
    for entry in family.room.kind.latest[-2:]:
        refused = host.get(f"games/{entry.number}?lang=en")
        assert (refused.status_code, entry.unlogged) == (410, True)
        assert "erased" in Screen(refused.text).text("main")


@pytest.mark.thorough
def test_a_race_that_has_just_ended_replays_after_each_child_is_erased(family):
    host = family.start().play()
    for who in (ZOFIE, PEPA):
        assert traces(in_the_tables(host.server), *who) >= STORED
        assert found(copies(host.do(f"erase:{who[0]}")), who) == [set()] * 3
        assert host.get("games/1").status_code == 200


@pytest.mark.thorough
def test_games_without_her_answers_are_left_as_they_are(family):
    host = family.host
    win(host.do("remove:green", "game:ponozkozrouti"))
    host.do("rematch", "game:raz-dva", "start")
    family.play().do("rematch", "start")
    family.until_stuck("blue")

    def games():
        rows = [row for row in in_the_tables(host.server) if row[0] in ("moves", "matches")]
        return rows, family.room.match, family.room.version

    before = games()
    host.do("erase:3")
    assert games() == before


@pytest.mark.thorough
def test_her_answers_go_from_a_seat_that_a_bot_has_taken(family):
    host = family.host.do("remove:green", "start")
    family.until_stuck("blue").do("remove:blue")
    assert family.room.seats["blue"].bot
    assert has_it_all(copies(host), PEPA)
    assert found(copies(host.do("erase:2")), PEPA) == [set()] * 3


@pytest.mark.thorough
def test_her_answers_go_from_a_race_that_came_in_a_file(family, device, racers):
    file = family.start().until_stuck("green").get("export?games=1").content
    assert family.host.do("delete").post("erase").status_code == 303
    host = device(family.host.server)
    assert host.upload(file).status_code == 303
    moved = racers([host.do("claim:1", "claim:2", "claim:3")] * 3)
    moved.play(lambda race: race.turn != "green")
    assert traces(in_the_tables(host.server), *ZOFIE) >= IN_THE_FILE
    assert found(copies(host.do("erase:3")), ZOFIE) == [set()] * 3


@pytest.mark.both_databases
@pytest.mark.thorough
def test_a_single_room_erases_too_and_its_race_replays_once_it_is_kept(lobby, own, racers):
    pair = racers(lobby("Máma", "Pepa", server=own))
    pair.host.do("option:loop:kind", "option:sums:ten:blue", "start")
    host = pair.play()
    assert traces(in_the_tables(own), *PEPA) >= STORED
    host.do("erase:2")
    assert traces(in_the_tables(own), *PEPA) == traces(in_a_backup(own), *PEPA) == set()
    assert host.post("keep", house="U nás").status_code == 303
    assert host.get("games/1").status_code == 200


def offered(device):
    return Screen(device.get("chronicle").text).values("#moved-out [name=person]", "value")


@pytest.mark.thorough
def test_the_chronicle_offers_a_host_the_names_of_those_who_have_moved_out(family):
    host, pepa = family.host, family.seats["blue"]
    family.start().until_stuck("green").do("remove:green")
    family.finish_soon().do("rematch", "game:ponozkozrouti", "bot:easy")
    win(host, players=3)
    host.do("rematch", "remove:green")
    assert offered(host) == []
    host.do("forget:3")
    assert (offered(host), offered(pepa)) == (["3"], [])
    assert pepa.post("forget", person=3).status_code == 403
    assert host.post("forget", person=2).status_code == 422
    for nobody in ("99", "x", "", "-1", "9" * 30):
        assert host.act(f"forget:{nobody}:name").status_code == 422
    assert host.post("forget", person=3).headers["location"] == f"{host.link}/chronicle"
    assert offered(host) == []
    assert not any(says(copy, "Žofie") for copy in copies(host))


def test_moving_somebody_out_offers_to_take_the_name_too(house):
    host, _pepa = house(games=1)
    menu = Screen(host.do("remove:blue").get("menu").text)
    assert menu.values("#forget-2 button", "value") == ["forget:2", "forget:2:name"]


@pytest.mark.both_databases
@pytest.mark.thorough
def test_a_host_erases_a_deleted_house_at_once(family, own):
    host, pepa = family.host, family.seats["blue"]
    races_of_every_kind(family)
    assert host.post("erase").status_code == 422
    host.do("delete")
    pages = [Screen(each.http.get(host.link).text) for each in (host, pepa)]
    assert [page.has("#erase form") for page in pages] == [True, False]
    assert pepa.post("erase").status_code == 403
    assert traces(in_a_backup(own), *ZOFIE) >= STORED

    assert host.post("erase").headers["location"] == "/"

    assert {name for name, _row in in_the_tables(own)} == {"server"}
    assert {name for name, _row in in_a_backup(own)[1:-1]} == {"server"}
    assert host.http.get(host.link).status_code == host.post("restore").status_code == 404


def test_an_erased_house_is_not_left_in_the_databases_files(house, own):
    host, _pepa = house(server=own)
    folder = Path(own.database_url.removeprefix("sqlite:///")).parent

    def is_on_the_disk() -> bool:
        return any("Nováků".encode() in file.read_bytes() for file in folder.glob("*.sqlite*"))

    assert is_on_the_disk()
    host.do("delete").post("erase")
    assert not is_on_the_disk()


@pytest.mark.parametrize("database", ["postgresql"])
def test_another_worker_forgets_a_name_and_a_house(family, start_server, device):
    host = family.start().play().do("rematch", "remove:green")
    far = device(start_server()).visit(host.link)
    assert "Žofie" in far.get("games/1").text
    host.do("forget:3:name")
    replay = far.get("games/1")
    assert (replay.status_code, "Žofie" in replay.text) == (200, False)
    host.do("delete").post("erase")
    assert far.http.get(host.link).status_code == far.join("Ema").status_code == 404


@pytest.mark.parametrize("has_left", [False, pytest.param(True, marks=pytest.mark.thorough)])
@pytest.mark.both_databases
def test_a_pupils_answers_go_from_closed_and_running_tables(own, device, racers, has_left):
    class_ = Classroom(partial(device, own), ["Adam", "Bára"])
    tablet = class_.tablet("Adam", "Bára")
    class_.do("level:ten")
    colours = {}
    # The search goes by seat, so deal until each has the same seat in two lessons.
    for _lesson in range(2):
        while True:
            class_.do("deal:2")
            table = racers([class_.follow(tablet)] * 2)
            dealt = {player.name: (player.id, player.colour) for player in table.room.players}
            if dealt == (colours := colours or dealt):
                break
        table.until_stuck(colours["Bára"][1])
    bara, adam = colours["Bára"], colours["Adam"]
    class_.do(*[f"free:{bara[0]}"] * has_left)

    def stored():
        return [in_the_tables(own), in_a_backup(own)]

    assert all(each >= STORED - {"record", "estimate"} for each in found(stored(), bara))
    race = table.room.match.state
    class_.do(f"erase:{bara[0]}")
    after = stored()
    assert found(after, bara) == [set(), set()]
    assert not says(after, "Bára")
    assert all(each >= IN_THE_FILE | {"estimate"} for each in found(after, adam))
    assert table.room.match.state.learners == {adam[1]: race.learners[adam[1]]}

    class_.do("delete")
    assert {name for name, _row in in_the_tables(own) + in_a_backup(own)[1:-1]} == {"server"}
