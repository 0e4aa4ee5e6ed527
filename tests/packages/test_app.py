"""The app to double-click is built, and a family with no Python plays on it."""

import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from harness.device import Device
from harness.house import win
from harness.screen import Screen
from harness.waiting import until
from tests.support.desktop import Computer
from tests.support.installed import plays_a_race_and_serves_its_files
from tests.support.laptop import name_in

pytestmark = [
    pytest.mark.packages,
    pytest.mark.skipif(sys.platform != "linux", reason="The app is tried on Linux."),
]

BUILD = Path(__file__).parents[2] / "scripts/bundling/build.py"


def build(into: Path) -> list[Path]:
    """The command of a new app. A second build is quick, as it has the first one's analysis."""
    command = [sys.executable, BUILD, "--into", into, "--work", into.with_name("work")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return [into / "U stolu/U stolu"]


def test_the_app_plays_both_games_and_keeps_the_house_through_a_new_build(
    tmp_path, stack, home_network
):
    app = build(tmp_path / "first")
    licences = app[0].with_name("LICENSES.txt").read_text()
    assert all(f"\n{name}" in licences for name in ("Python 3", "htmx", "baloo-2", "SQLAlchemy"))
    assert "\nzeroconf" in licences
    modules = (tmp_path / "work/ustolu/PYZ-00.toc").read_text()
    assert all(f"'{name}'" in modules for name in ("wakepy.methods.gnome", "jeepney.io.blocking"))
    assert not list(app[0].parent.rglob("*readline*"))

    computer = stack.enter_context(Computer(tmp_path))
    running = computer.start(app, LD_LIBRARY_PATH="/the/familys/own")
    (page,) = computer.pages(1)
    assert "LD_LIBRARY_PATH='/the/familys/own'\n" in computer.browsers_environment.read_text()
    data = computer.home / ".local/share/ustolu/ustolu.sqlite"
    server = SimpleNamespace(url=page.partition("/owner/")[0], database_url=f"sqlite:///{data}")
    red, blue = (stack.enter_context(Device(server)) for _phone in range(2))

    blue.visit(red.open_house("U Nováků", "Máma").link).join("Pepa")
    socket = blue.connect()
    win(red)
    assert "Máma vyhrává!" in socket.until(lambda screen: screen.status == "finished").text()
    plays_a_race_and_serves_its_files(red.do("rematch", "game:raz-dva"), blue)
    chronicle = red.do("rematch").look().text(".chronicle")
    assert chronicle

    def the_house_is_there(starts: int) -> None:
        assert computer.pages(starts) == [page] * starts
        assert "U Nováků" in Screen(red.http.get(page).text).text()
        assert red.look().text(".chronicle") == chronicle

    assert computer.start(app).ends() == 0
    the_house_is_there(2)
    running.stop()
    running = computer.start(app)
    the_house_is_there(3)
    running.stop()
    shutil.rmtree(tmp_path / "first")
    app = build(tmp_path / "second")
    running = computer.start(app)
    the_house_is_there(4)
    running.stop()
    assert "Traceback" not in running.said

    laptop, phone = home_network.machine(), home_network.machine()
    with laptop.inside():
        running = computer.start(app, f"--host={laptop.address}")
    computer.pages(5)
    assert until(lambda: phone.resolve(name_in(data)), "its name answers") == laptop.address
    running.stop()

    data.write_text("Dear Grandma, " * 100)
    assert computer.start(app).ends() == 1
    notice = Path(url2pathname(urlsplit(computer.pages(6)[-1]).path))
    assert "Uložené hry nejdou otevřít" in notice.read_text()
