"""The demo: something to play at once, and nothing left behind."""

import re
import signal
import subprocess
from pathlib import Path
from typing import Self

import pytest

from app.games.registry import GAMES
from harness.device import Device
from harness.forked import Forked
from harness.ports import LOOPBACK
from harness.screen import Screen
from harness.server import USTOLU, environment
from harness.waiting import PATIENCE, until
from tests.support.altered import IN_A_TERMINAL


class Demo:
    """Its folder is its home, its place for temporary files, and that of the real database."""

    def __init__(self, folder: Path, *, fork: bool = True, **env: str) -> None:
        folder.mkdir()
        self._log = folder.with_suffix(".log")
        places = dict.fromkeys(("HOME", "XDG_DATA_HOME", "TMPDIR"), str(folder))
        real = f"sqlite:///{folder / 'real.sqlite'}"
        arguments = ["demo", f"--host={LOOPBACK}", "--port=0"]
        env = environment(USTOLU_DATABASE_URL=real, **places, **env)
        with self._log.open("wb") as log:
            if fork:
                self.process = Forked(arguments, env, self._log, self._log, IN_A_TERMINAL[-1])
            else:
                command = [*USTOLU, *arguments]
                self.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def log(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def url(self) -> str:
        until(lambda: "Ctrl+C" in self.log or self.process.poll() is not None, "the links")
        assert self.process.poll() is None, self.log
        return re.search(r"http://[\d.:]+", self.log)[0]

    def link(self, name: str) -> str:
        return re.search(rf"^{name}:.*\n +Play +{self.url}(\S+)", self.log, re.MULTILINE)[1]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    # Slow enough that the bots cannot end a short game while a test is held up.
    with Demo(tmp_path_factory.mktemp("demo") / "home", USTOLU_BOT_DELAY="0.25") as demo:
        yield demo


def be_anicka(device: Device) -> Screen:
    screen = device.look()
    claim = screen.values('button[data-colour="red"][value^="claim:"]', "value")[0]
    return device.do(claim).look()


@pytest.mark.parametrize("game", GAMES)
def test_bots_play_a_game_until_a_newcomer_takes_a_seat(demo, stack, game):
    newcomer = stack.enter_context(Device(demo)).visit(demo.link(game))
    before = newcomer.look()
    assert (before.status, before.actions) == ("playing", [])
    assert f"{demo.url}{newcomer.link}/tv\n" in demo.log

    socket = newcomer.connect()
    assert socket.at(before.version + 1).has('.seat[data-colour="red"][data-covered]')
    assert not be_anicka(newcomer).has(".seat[data-covered]")
    assert socket.until(lambda screen: screen.actions).turn == "red"


def test_the_house_is_one_win_from_a_door_and_waits_for_nobody(demo, stack):
    newcomer = stack.enter_context(Device(demo)).visit(demo.link("house"))
    assert be_anicka(newcomer).progress == (10, 1)
    assert Screen(newcomer.get("chronicle").text).values(".chronicle li", "value") == [*"54321"]
    playing = newcomer.do("start").look()
    assert playing.text(".seat b") == "Anička Bip"


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.faults
def test_it_leaves_nothing_behind_and_never_makes_the_real_database(tmp_path, stack, stop):
    home = tmp_path / "home"
    demo = stack.enter_context(Demo(home, fork=stop != "SIGINT"))
    stack.enter_context(Device(demo)).open_room().connect()
    assert [path.name for path in home.rglob("*.sqlite")] == ["demo.sqlite"]

    demo.process.send_signal(getattr(signal, stop))
    assert demo.process.wait(PATIENCE) == 0
    assert list(home.iterdir()) == []
    assert "Traceback" not in demo.log
