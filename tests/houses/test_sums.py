"""A family's first answers: kept exactly once, shown to the host alone, and carried by the file."""

import csv
import json
import random
from collections import Counter
from io import StringIO

import pytest

from app.houses import file as house_file
from app.houses.file import text
from app.learning import questions
from app.learning.record import Record, Tally
from app.rooms.refusals import Reason, RefusalError
from app.store import schema
from harness.arrange import arrange, skip_to_the_finish
from harness.house import win
from harness.race import race
from harness.screen import Screen
from harness.server import Server
from harness.store import opened
from tests.support.evening import at_home

ASKED = race(tap=("red", "blue")).roll(3, "+", 2).state


def rows(host) -> dict[tuple[str, str], tuple[int, int]]:
    read = csv.DictReader(StringIO(host.get("sums.csv?lang=en").text))
    return {(r["name"], r["question"]): (int(r["asked"]), int(r["right"])) for r in read}


class Tutor:
    """Plays races by the screens, and keeps its own count of every first answer."""

    def __init__(self, family) -> None:
        self.seats = dict(zip(("red", "blue"), family, strict=False))
        self.asked, self.right, self.luck = Counter(), Counter(), random.Random(0)

    @property
    def expected(self):
        return {key: (times, self.right[key]) for key, times in self.asked.items()}

    def race(self, restart, *, cut_short: bool) -> None:
        mover, taps = self.seats["red"], 0
        while turn := (screen := Screen(mover.post("poll").text)).turn:
            if mover is not self.seats[turn]:
                mover = self.seats[turn]
                continue
            if cut_short and taps >= 20 and skip_to_the_finish(mover):
                cut_short = False
                continue
            taps += 1
            if taps == 9:
                restart()
            asked = screen.values("#room *", "data-question")
            if not (asked and any(action.startswith("answer") for action in screen.actions)):
                parity = "answer:even" in screen.actions
                action = screen.right_action if parity else screen.actions[0]
                assert mover.act(action, screen.version).status_code == 303
                continue
            key = ({"red": "Máma", "blue": "Pepa"}[turn], asked[0])
            right = f"answer:{questions.named(asked[0]).answer}"
            misses = self.luck.choice([0, 0, 1, 2])
            self.asked[key] += 1
            self.right[key] += not misses
            wrong = next(action for action in screen.actions if action != right)
            first, *later = [wrong] * misses + [right]
            sent_twice = [mover.act(first, screen.version).status_code for _ in range(2)]
            assert sent_twice == [303, 409]
            mover.do(*later)


@pytest.mark.faults
@pytest.mark.both_databases
def test_six_evenings_of_both_games(start_server, house, device, new_database, tmp_path, stack):
    server = start_server()
    mother, child = family = house(server=server)
    tutor, onlooker = Tutor(family), device(server).visit(mother.link)

    def restart():
        server.kill()
        server.start()

    for level in ("dots", "ten", "box", "gaps", "twenty", "growing"):
        mother.do("game:raz-dva", "option:loop:short", f"option:sums:{level}:blue")
        mother.do(f"option:hands:{'on' if level == 'box' else 'off'}:blue", "start")
        # One race is played whole, so that the file has a game to carry.
        tutor.race(restart, cut_short=level != "growing")
        assert not onlooker.look().has(".report")
        assert mother.look().values(".report", "data-colour") in ([], ["red"])
        win(mother.do("rematch", "game:ponozkozrouti"))
        mother.do("rematch")
        restart()
        assert rows(mother) == tutor.expected
    assert mother.look().progress == (12, 2)

    page = Screen(mother.get("sums").text)
    for attribute, counted in (("data-asked", tutor.asked), ("data-right", tutor.right)):
        totals = [
            sum(n for (who, _q), n in counted.items() if who == name) for name in ("Máma", "Pepa")
        ]
        assert page.values(".child", attribute) == [str(total) for total in totals]

    elsewhere = device(stack.enter_context(Server(new_database("sqlite"), tmp_path, fork=True)))
    assert elsewhere.upload(mother.get("export?games=1").content).status_code == 303
    assert rows(elsewhere) == tutor.expected
    assert Screen(elsewhere.get("sums").text).text(".child") == page.text(".child")
    assert elsewhere.get("export").json() == mother.get("export").json()

    def sent_to_the_others():
        pages = ("", "/tv", "/menu", "/chronicle", "/export", "/sums", "/sums.csv", "/sums/sheets")
        sockets = [child.connect(), onlooker.connect(), onlooker.connect(tv=True)]
        answers = [each.http.get(mother.link + p) for each in (child, onlooker) for p in pages]
        assert [answer.status_code for answer in answers] == ([200] * 5 + [403] * 3) * 2
        return [answer.text for answer in answers] + [socket.screen.html for socket in sockets]

    mother.connect()
    sent_to_the_others()
    with_records = sent_to_the_others()
    mother.do("erase:1", "erase:2")
    assert rows(mother) == {}
    assert sent_to_the_others() == with_records


def answered(house, answer=5):
    mother, child = house()
    arrange(mother.do("game:raz-dva", "start"), ASKED)
    return mother.do(f"answer:{answer}"), child


@pytest.mark.parametrize("name", ["=1+1", "+420", "-Ema", "@Ema"])
def test_a_name_stays_text_in_the_spreadsheet(house, name):
    mother, _child = answered(house)
    assert mother.post("name", player=1, name=name).status_code == 303
    assert rows(mother) == {(f"'{name}", "3+2=?"): (1, 1)}


def test_the_czech_and_slovak_spreadsheets_have_semicolons_and_a_byte_order_mark(house):
    mother, _child = answered(house, 4)
    heading = "\ufeffjméno;příklad;kolikrát;napoprvé správně;správně s nápovědou"
    expected = f"{heading}\r\nMáma;3 + 2 = ?;1;0;0\r\n"
    assert mother.get("sums.csv?lang=cs").content.decode() == expected
    assert mother.get("sums.csv?lang=sk").content.decode().startswith("\ufeffmeno;príklad;")


def test_a_missed_sum_is_shaky_and_first_on_the_sheet(house):
    mother, _child = answered(house, 4)
    assert Screen(mother.get("sums").text).text("td.shaky").startswith("5")
    sheet = Screen(mother.get("sums/sheets?person=1").text)
    assert sheet.text(".sheet li:first-child") == "3 + 2 ="
    assert sheet.has(".sheet li:nth-child(20)")


@pytest.mark.parametrize("how", ["erase", "move out"])
@pytest.mark.both_databases
def test_the_host_erases_a_record(house, server, how):
    mother, child = answered(house, 4)
    assert child.post("sums/erase", person=1).status_code == 403
    with opened(server.database_url) as store:
        before = store.count(schema.sums), store.count(schema.weeks)
        if how == "erase":
            assert mother.post("sums/erase", person=1).headers["location"] == f"{mother.link}/sums"
        else:
            mother.do("abandon", "remove:red", "forget:1")
        assert (store.count(schema.sums) + 1, store.count(schema.weeks) + 1) == before
        assert not any(player.knows for player in store.find(mother.link).room.players)


def test_a_single_rooms_answers_are_the_hosts_to_see_once_it_is_kept(table):
    host, _guest = table(race(tap=("red",)).roll(3, "+", 2))
    assert host.do("answer:5").get("sums").status_code == 403
    assert host.post("keep", house="U nás").status_code == 303
    assert rows(host) == {("Máma", "3+2=?"): (1, 1)}


@pytest.mark.parametrize("stand_in", ["borrow:red", "cover:red"])
def test_what_a_stand_in_answers_is_not_the_childs(stand_in):
    evening = (
        at_home("Pepa").do("Máma", "game:raz-dva").play(ASKED).leave("Máma").do("Pepa", stand_in)
    )
    evening.bot_moves() if stand_in == "cover:red" else evening.do("Pepa", "answer:4")
    assert [player.knows for player in evening.room.players] == [None, None]


@pytest.mark.parametrize(
    "wrong",
    [
        {"9": {"knows": None, "record": {}}},
        {"1": {"knows": {"skill": 1e9}, "record": {}}},
        {"1": {"knows": {"missed": {"1+1=3": 0}}, "record": {}}},
        {"1": {"knows": None, "record": {"sums": {"=cmd": [1, 1, 1]}}}},
        {"1": {"knows": None, "record": {"sums": {"3+2=?": [1, 2, 0]}}}},
        {"1": {"knows": None, "record": {"sums": {"3+2=?": [2**40, 0, 0]}}}},
        {"1": {"knows": None, "record": {"sums": {"3+2=?": [2, 1, 0, 2]}}}},
        {"1": {"knows": None, "record": {"sums": {"3+2=?": [2, 1, 0, -1]}}}},
        {"1": {"knows": None, "record": {"weeks": {"-1": [1, 1, 1]}}}},
        ["1"],
    ],
)
def test_a_file_with_a_record_that_cannot_be_is_refused(wrong):
    room, records = at_home().room, {1: Record({"3+2=?": Tally(2, 1, 1)})}
    file = json.loads(house_file.write(room, (), records=records))
    assert house_file.read(json.dumps(file).encode(), "host", 0)[2] == records
    with pytest.raises(RefusalError) as refused:
        house_file.read(json.dumps(file | {"sums": text.pack(wrong)}).encode(), "host", 0)
    assert (refused.value.reason, refused.value.detail) == (Reason.FILE_INCONSISTENT, "sums")
