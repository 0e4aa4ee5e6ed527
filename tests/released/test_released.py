"""A program written against a release keeps working."""

import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

from tests.support.surface import broken, names_in

HERE = Path(__file__).parent
OLD = """
LIMIT = 3
class Seat:
    def __init__(self, colour): self.colour = colour
    @property
    def name(self): ...
    def sit(self, who): ...
async def join(room, name, colour="red", *, quiet=False): ...
"""


@pytest.mark.filterwarnings("ignore:Duplicate Operation ID")
def test_every_released_name_and_call_still_works():
    faults = broken((HERE / "1.txt").read_text().splitlines())
    assert faults == {}


@pytest.fixture
def changing(tmp_path, monkeypatch):
    """Releases `OLD`, changes it, and says what has broken."""

    def load(source, file):
        module = ModuleType("sample")
        module.__file__ = str(tmp_path / file)
        (tmp_path / file).write_text(source)
        monkeypatch.setitem(sys.modules, "sample", module)
        exec(compile(source, module.__file__, "exec"), vars(module))
        return module

    def change(old, new):
        assert old in OLD
        released = list(names_in(load(OLD, "old.py")))
        load(OLD.replace(old, new), "new.py")
        return [line.partition(":")[2].partition("(")[0] for line in broken(released)]

    return change


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("LIMIT", "MOST", "LIMIT"),
        ("def sit", "def seat", "Seat.sit"),
        ("self.colour", "self.hue", "Seat.colour"),
        ("    @property\n", "", "Seat.name"),
        ("(self, colour)", "(self, colour, owner)", "Seat"),
        ("async def", "def", "join"),
        ("def sit", "async def sit", "Seat.sit"),
        ("room, name", "name, room", "join"),
        ("room, name", "room, typed", "join"),
        ("room, name,", "room, name, /,", "join"),
        ('colour="red", *', '*, colour="red"', "join"),
        ('colour="red"', "colour", "join"),
        ('colour="red"', 'age=6, colour="red"', "join"),
        (", *, quiet=False", "", "join"),
        ("quiet=False", "quiet=False, age", "join"),
    ],
)
def test_a_break_is_noticed(changing, old, new, name):
    assert changing(old, new) == [name]


@pytest.mark.parametrize(
    ("old", "new"),
    [("quiet=False", "quiet=False, age=6"), ("*, quiet", "quiet"), ("who)", "who=None)")],
)
def test_an_addition_is_no_break(changing, old, new):
    assert changing(old, new) == []


@pytest.mark.filterwarnings("ignore:Duplicate Operation ID")
def test_a_lost_module_route_command_flag_or_setting_is_noticed():
    lost = [
        "module app.rooms.attic",
        "route PUT /rooms",
        "command backup",
        "flag serve --loud",
        "setting USTOLU_COLOUR",
    ]
    assert list(broken(lost)) == lost


def test_old_names_import_in_every_way():
    program = """
import app.rooms, app.store
assert app.rooms.legacy.credit
from app.rooms import keeping
import app.rooms.house_view, app.houses.upkeep, app.houses.shelf
assert keeping is app.houses.upkeep and app.rooms.house_view.HouseView
from app.rooms.keeping import *
assert shelve is app.houses.shelf.shelve and rename and "shelve" in dir(keeping)
from app.store.house_file import *
assert read and write and LARGEST
from app.houses.file import reading
import app.store.house_file.reading
assert app.houses.file.reading is reading
assert not hasattr(keeping, "attic") and not hasattr(app.rooms, "attic")
"""
    ran = subprocess.run(
        [sys.executable, "-c", program], cwd=HERE.parents[1], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
