"""A room across the whole screen: who may look in, and moving one's things about."""

import json

import pytest

from app.houses import file as house_file
from app.houses.keepsakes import playroom
from app.houses.keepsakes.belongings import Keepsake
from app.rooms.changes import Change
from app.rooms.refusals import Reason, RefusalError
from app.web.rendering import assets
from harness.house import house_after
from harness.screen import Screen
from tests.support.evening import Evening
from tests.support.keepsakes import with_things

PEPA = 2
TEDDY, DRUM = Keepsake("teddy", "red"), Keepsake("drum", "blue")
FILE = json.dumps(house_after(6)).encode()


@pytest.fixture
def evening() -> Evening:
    """Pepa's teddy is in the nursery, and his drum in his chest."""
    evening = Evening(house_file.read(FILE, "Máma", 0)[0], "Máma", "Pepa")
    evening.take(Change(with_things(evening.room, PEPA, TEDDY, DRUM)))
    return evening.do("Pepa", "keepsake:2:place:teddy:red:rainbow")


def inside(device, room: str) -> Screen:
    return Screen(device.get(f"inside?room={room}").text)


def test_a_child_moves_only_her_own_thing_and_everybody_sees_it_there(evening):
    version = evening.room.version
    assert evening.refusal("Máma", "keepsake:2:move:teddy:40:10") is Reason.NOT_YOURS
    for words in ("teddy:79:0", "teddy:0:69", "teddy:-1:0", "teddy:x:0", "teddy:1", "drum:1:1"):
        assert evening.refusal("Pepa", f"keepsake:2:move:{words}") is Reason.ILLEGAL
    screen = evening.do("Pepa", "keepsake:2:move:teddy:40:10").screen("Máma")
    assert [screen.values(".furnishings use", axis) for axis in "xy"] == [["40%"], ["10%"]]
    assert evening.room.version == version


def test_each_device_has_its_own_chest(evening):
    own, other = (playroom.view(evening.room, each, "rainbow") for each in ("Pepa", "Máma"))
    assert [(each.keepsake, each.is_here) for each in own.chest] == [(TEDDY, True), (DRUM, False)]
    assert (own.things[0].movable, other.things[0].movable, other.chest) == (True, False, [])


def test_where_a_thing_stands_travels_in_the_file(evening):
    evening.do("Pepa", "keepsake:2:move:teddy:78:68")
    written = house_file.write(evening.room, house_file.read(FILE, "Máma", 0)[1])
    assert house_file.read(written, "Děda", 0)[0].kind.keepsakes == evening.room.kind.keepsakes
    for moved in ({"teddy": [79, 0]}, {"drum": [1, 1]}):
        file = json.loads(written)
        file["keepsakes"][0]["moved"] = moved
        with pytest.raises(RefusalError) as refusal:
            house_file.read(json.dumps(file).encode(), "Děda", 0)
        assert refusal.value.detail == "keepsakes[0].moved"


def test_only_an_open_room_has_a_way_in_and_a_shut_one_is_like_no_room(house):
    assert not house()[0].look().has(".dollhouse :is(a, button, summary)")
    red, _blue = house(6)
    assert red.look().values(".dollhouse button", "value") == ["rainbow", "smelly"]
    assert inside(red, "smelly").values("[data-playroom]", "id") == ["room-before"]
    shut, unknown = (red.get(f"inside?room={name}") for name in ("cookies", "porch"))
    assert (shut.status_code, shut.text.replace("cookies", "porch")) == (404, unknown.text)


def test_a_rooms_card_shows_its_rule_as_this_table_will_play_it(house):
    red, _blue = house(6)
    red.http.headers["Accept-Language"] = "en"
    assert "Robbed?" in inside(red, "smelly").text(".poster")
    assert "it wakes your monster" in inside(red.do("option:gentle:on"), "smelly").text(".poster")
    together = inside(red.do("option:together:easy"), "smelly").text(".poster")
    assert ("it puts the monster to sleep" in together, "nap" in together) == (True, False)
    assert "nap" in inside(red.do("option:smelly:off"), "smelly").text(".poster")


def test_every_room_has_a_monster_and_something_else_to_touch():
    rooms = [path for path in assets.files() if path.endswith("/room.svg") and "king" not in path]
    assert len(rooms) == 8
    for path in rooms:
        toys = Screen(assets.sprite(path)).values("g", "data-toy")
        assert {"monster", "thing"} <= set(toys), path
