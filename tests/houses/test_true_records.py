"""What a parent reads and prints says what the child can do by herself."""

import csv
import json
import re
import time
from io import StringIO

import pytest
from msgspec.structs import replace
from starlette.requests import HTTPConnection

from app.houses import file as house_file
from app.houses.file import text
from app.learning import questions, record, sheet
from app.learning.record import Record, Tally
from app.rooms.changes import Answered
from app.store import schema, sums
from app.web.guards import forms, visitors
from harness.arrange import arrange
from harness.race import race
from harness.screen import Screen
from harness.store import opened
from tests.support.classroom import Classroom
from tests.support.evening import at_home

START = race(tap=("red",))
ASKED = START.roll(3, "+", 2).state
HOUR = 3600


def rows(host) -> list[dict[str, str]]:
    return list(csv.DictReader(StringIO(host.get("sums.csv?lang=en").text)))


def give(host, records: dict[int, dict[str, Tally]]) -> None:
    with opened(host.server.database_url) as store:
        store.give_records(host.link, {who: Record(own) for who, own in records.items()})


def tasks(screen: Screen) -> list[questions.Question]:
    return [questions.named(each) for each in screen.values(".sheet li", "data-task")]


@pytest.mark.both_databases
def test_a_helped_answer_is_kept_apart_on_the_page_in_the_csv_and_in_the_file(house, device):
    mother, child = house()
    mother.do("game:raz-dva", "start")
    for helped in (False, True, True):
        arrange(mother, ASKED)
        if helped:
            version = mother.look().version
            assert child.post("act", aid="help", version=version).status_code == 403
            assert mother.post("act", aid="help", version=version).status_code == 303
        mother.do("answer:5")
    elsewhere = device()
    assert elsewhere.upload(mother.get("export").content).status_code == 303
    for host in (mother, elsewhere):
        (row,) = rows(host)
        assert (row["asked"], row["right"], row["helped"]) == ("3", "1", "2")
        page = Screen(host.get("sums").text)
        assert page.values(".child", "data-helped") == ["2"]
        assert page.text("td.shaky").startswith("5")
        assert "1 of 3 With help: 2" in page.text(".weeks")


def test_a_released_files_record_opens_with_no_helped_answers():
    room = at_home().room
    file = json.loads(house_file.write(room, ()))
    packed = text.pack({"1": {"knows": None, "record": {"sums": {"3+2=?": [2, 1, 1]}}}})
    records = house_file.read(json.dumps(file | {"sums": packed}).encode(), "host", 0)[2]
    assert records[1].sums == {"3+2=?": Tally(asked=2, right=1, run=1, helped=0)}


@pytest.mark.parametrize(
    ("told", "kind"),
    [
        ("age:blue:4", "dots"),
        ("age:blue:6", "ten"),
        ("age:blue:7", "gaps"),
        ("age:blue:8", "twenty"),
        ("age:blue:9", "hundred"),
        ("age:blue:10", "times"),
        ("age:blue:4 option:sums:gaps:blue", "gaps"),
        ("age:blue:4 option:sums:growing:blue", "dots"),
    ],
)
def test_a_child_with_no_answers_gets_a_full_sheet_at_her_level(house, told, kind):
    mother, _child = house()
    mother.do("game:raz-dva", *told.split(), "game:ponozkozrouti")
    assert f"{mother.link}/sums/sheets?person=2" in mother.get("sums").text
    printed = tasks(Screen(mother.get("sums/sheets?person=2").text))
    assert [task.kind for task in printed] == [kind] * 20


@pytest.mark.parametrize(("language", "by", "into"), [("cs", "·", ":"), ("en", "×", "÷")])
def test_sums_beyond_twenty_are_on_the_page_in_the_csv_and_on_the_sheet(house, language, by, into):
    mother, _child = house()
    mother.do("game:raz-dva", "option:sums:times:blue")
    known, shaky = Tally(1, 1, 1), Tally(1, 0)
    sums = {"38+7=?": known, "38+?=45": known, "47+6=?": shaky, "6*7=?": known, "56/8=?": shaky}
    give(mother, {2: sums | {"?*4=48": shaky}})
    page = Screen(mother.get(f"sums?lang={language}").text)
    assert re.findall(r"\d+", page.text(".hundred b")) == ["1", "2"]
    assert re.findall(r"\d+", page.text(".times td.known")) == ["42"]
    assert re.findall(r"\d+", page.text(".times td.shaky")) == ["56", "48"]
    assert f"56 {into} 8 = ?" in page.text(".chips")
    assert f"6 {by} 7 = ?" in mother.get(f"sums.csv?lang={language}").text
    printed = Screen(mother.get(f"sums/sheets?person=2&lang={language}").text)
    assert {task.text for task in tasks(printed)[:3]} == {"47+6=?", "56/8=?", "?*4=48"}
    assert {task.kind for task in tasks(printed)[3:]} == {"times"}
    assert by in printed.text(".sheet li")


@pytest.mark.parametrize("kind", questions.KINDS)
def test_a_child_who_knows_every_question_of_her_kind_still_gets_a_full_sheet(kind):
    every = [q for n in range(13) for q in questions.with_answer("growing", n) if q.kind == kind]
    report = record.report(Record({q.text: Tally(3, 3, 3) for q in every}), 0)
    printed = sheet.to_print(report, "growing")
    assert [task.kind for task in printed] == [kind] * 20
    assert len(set(printed)) == (12 if kind == "dots" else 20)


def test_a_sheet_leaves_out_old_misses_that_are_far_from_her_level():
    report = record.report(Record(dict.fromkeys(("7=?", "3+2=?", "15-8=?"), Tally(1, 0))), 0)
    assert {task.kind for task in sheet.to_print(report, "dots")} == {"dots"}
    assert {task.kind for task in sheet.to_print(report, "gaps")} == {"ten", "gaps"}


def test_a_class_gets_sheets_at_its_level_and_its_report_keeps_help_apart(device):
    class_ = Classroom(lambda: device(language="en"))
    give(class_.teacher, {1: {"3+2=?": Tally(3, 1, 0, helped=2)}})
    assert "With help: 2" in Screen(class_.teacher.get("sums").text).text("[data-report='1']")
    for level in ("dots", "twenty"):
        class_.do(f"level:{level}")
        printed = tasks(Screen(class_.teacher.get("sums/sheets?person=2").text))
        assert [task.kind for task in printed] == [level] * 20


def test_grown_ups_come_last_and_folded_away(house):
    mother, _child = house()
    mother.do("age:red:18", "age:blue:4")
    give(mother, {1: {"3+2=?": Tally(1, 1, 1)}, 2: {"7=?": Tally(1, 0)}})
    page = Screen(mother.get("sums").text)
    assert page.values(".child", "data-person") == ["2", "1"]
    assert page.values("details:not([open]) .child", "data-person") == ["1"]
    assert [row["name"] for row in rows(mother)] == ["Pepa", "Máma"]
    assert Screen(mother.get("sums/sheets").text).text(".sheet h2") == "Pepa"


def test_the_spreadsheet_names_seven_dots_as_a_parent_would(house):
    mother, _child = house()
    give(mother, {2: {"7=?": Tally(1, 0)}})
    (row,) = rows(mother)
    assert (row["question"], row["wording"]) == ("7=?", "Counting dots: 7")
    assert mother.get("sums.csv?lang=cs").text.splitlines()[1] == "Pepa;Počítání puntíků: 7;1;0;0"


@pytest.mark.parametrize(("hours", "week"), [(0, 0), (1, 1), (-5, 0)])
def test_the_week_turns_at_the_answering_devices_midnight(hours, week):
    evening = at_home("Pepa").do("Máma", "game:raz-dva").play(ASKED)
    late_on_sunday_in_utc = (3 * 24 + 23.5) * HOUR
    tap = replace(evening.tap("Máma"), now=late_on_sunday_in_utc)
    change = forms.act("answer:5", evening.room.version, hours * HOUR)(evening.room, tap)
    assert sums.rows_of(1, change.effect(Answered))[schema.weeks]["week"] == week


@pytest.mark.parametrize(
    ("cookie", "hours"), [("60", 1), ("-300", -5), ("", 9), ("x", 9), ("9999", 9), ("٦٠", 9)]
)
def test_a_devices_zone_comes_from_its_cookie_or_else_from_the_server(cookie, hours, monkeypatch):
    in_tokyo = time.struct_time((*time.gmtime(), "JST", 9 * HOUR))
    monkeypatch.setattr(visitors.time, "localtime", lambda: in_tokyo)
    headers = [(b"cookie", f"utc_offset={cookie}".encode())]
    scope = {"type": "http", "scheme": "http", "path": "/", "query_string": b"", "headers": headers}
    assert visitors.recognise(HTTPConnection(scope), None)[0].utc_offset == hours * HOUR
