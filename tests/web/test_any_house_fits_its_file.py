"""Whatever we export, we import; and what we cannot, we explain."""

import json
import random
import re
import time

import pytest
from msgspec.structs import replace

from app.games.protocol import COLOURS
from app.houses import file as house_file
from app.houses.house import Entry, with_campaign
from app.rooms import names, seating
from app.rooms.people import Who
from app.rooms.refusals import RefusalError
from app.web.rendering.errors import problem_for
from harness.house import house_after

HOUSE = house_after(1)
CLEAN = json.dumps(HOUSE, indent=1)


def read(file):
    return house_file.read(
        (file if isinstance(file, str) else json.dumps(file)).encode(), "host", 0
    )[:2]


def again(room, entries):
    return house_file.read(house_file.write(room, entries), "host", 0)[:2]


def message(file) -> str:
    with pytest.raises(RefusalError) as refusal:
        read(file)
    answer = problem_for(refusal.value)
    return answer.sentence % {"detail": answer.detail}


def called(*given):
    elf = HOUSE["elves"][0]
    return HOUSE | {"elves": [elf | {"id": i, "name": name} for i, name in enumerate(given, 1)]}


@pytest.mark.parametrize("games", [4_400, pytest.param(30_000, marks=pytest.mark.thorough)])
def test_years_of_games_by_twelve_elves_with_long_names(games):
    luck, entries, at = random.Random(1), [], 1_700_000_000
    family = [Who(i, "".join(luck.choices("абвгдежзиклмн", k=24))) for i in range(1, 13)]
    for number in range(1, games + 1):
        at += luck.randrange(600, 20_000)
        players = dict(zip(COLOURS, luck.sample(family, 4), strict=True))
        entries.append(Entry(number, at, (luck.choice(COLOURS),), players, HOUSE["game"]))
    room, _entries = read(house_after(12))
    campaign = replace(room.campaign, stickers=2 * games)
    _copy, chronicle = again(with_campaign(room, campaign), entries)
    assert chronicle == [replace(entry, unlogged=True) for entry in entries]


def test_a_newcomer_after_an_elf_with_the_highest_id():
    room, entries = read(
        json.dumps(HOUSE).replace('"id": 2', f'"id": {2**30}').replace("[2,", f"[{2**30},")
    )
    room, entries = again(seating.add_player(room, "host", "Žofie", ""), entries)
    assert [(p.name, p.wins) for p in room.players] == [("Máma", 0), ("Pepa", 1), ("Žofie", 0)]
    assert room.last_id == 3


def test_the_other_games_options_travel_and_unknown_ones_stay_behind():
    room, entries = read(HOUSE)
    room = replace(room, options={"loop": "kind", "attic": "on", "torch": "off", "swap": "on"})
    room = room.with_player(replace(room.players[0], options={"counting": "auto", "hat": "on"}))
    room, _entries = again(room, entries)
    assert room.options == {"loop": "kind", "swap": "on"}
    assert room.players[0].options == {"counting": "auto"}


def test_names_that_were_once_let_in_as_different_are_told_apart():
    room, entries = read(
        called("Vilma", "Vil\u00adma", "\u3164", "Vilma 2", "Ж" * 23, "Ж" * 23 + "\u2060")
    )
    keys = [names.key(player.name) for player in room.players]
    assert keys[:4] == ["vilma", "vilma 3", "", "vilma 2"]
    assert len(set(keys)) == 6
    assert again(room, entries)[0] == room


def test_a_tower_of_accents_is_refused_at_once():
    began = time.process_time()
    tower = json.dumps(called("a" + "\u0301\u0323" * 60_000), ensure_ascii=False)
    assert "“elves”" in message(tower)
    assert time.process_time() - began < 1


@pytest.mark.parametrize(
    ("file", "said"),
    [
        ('{\n "format": 1,}', "not valid JSON at 2:"),
        ('{"format": 1},\n', "not valid JSON at 1:14"),
        ('{\n "format": 1\n "name": ""}', "not valid JSON at 3:2"),
        ('{"format": 1} oops', "not valid JSON at 1:15"),
        ('{"elves": [{"id": 1}}', "not valid JSON at 1:21"),
        (HOUSE | {"truncated": 1}, "we do not know: “truncated”"),
        (HOUSE | {"půda a sklep": 1}, "we do not know: “půda a sklep”"),
        (CLEAN.replace('"little"', '"litle"'), "we do not know: “elves[0].litle”"),
        (CLEAN.replace('"doors"', '"dors"'), "we do not know: “campaign.dors”"),
        (CLEAN.replace('"doors"', '"\\ud800"'), "we do not know: “campaign.?”"),
        (CLEAN.replace('"little": false,', ""), "lacks the field “elves[0].little”"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_the_message_names_the_cause_and_the_place(file, said):
    assert said in message(file)


def test_a_file_that_ends_early_is_cut_short_or_gets_its_last_line():
    for cut in (CLEAN[:end] for end in range(len(CLEAN))):
        in_a_word = re.search(r"(: [a-z]+|\\u\w{0,4})\Z", cut)
        said = message(cut)
        assert "cut short" in said or (in_a_word and f"at {len(cut.splitlines())}:" in said), cut
