"""Today's backup holds what was played a moment ago, and not what was erased."""

import gzip
import re
import signal
from functools import partial
from pathlib import Path

import pytest

from app.store import backups
from harness.house import win
from harness.manual import ROOT
from harness.server import Server, ustolu
from harness.waiting import PATIENCE, until
from tests.support import altered, compose
from tests.support.classroom import Classroom

ON_POSTGRESQL = pytest.mark.parametrize("database", ["postgresql"])
ONLY_AT_THE_STOP = """
from app.store.daily_backups import DailyBackups
async def rest(_self): pass
DailyBackups.keep = rest
"""
RESTLESS = altered.after(
    "from app.store import daily_backups as it; it.LOOK_EVERY, it.REST = 0.2, 0"
)


def latest(folder: Path) -> Path | None:
    return max(folder.glob("*.backup.gz"), default=None)


def text_of_the_latest(folder: Path) -> str:
    path = latest(folder)
    return gzip.decompress(path.read_bytes()).decode() if path else ""


def beside_the_database(server: Server) -> Path:
    return Path(server.database_url.removeprefix("sqlite:///")).with_name("ustolu-backups")


@pytest.mark.faults
def test_a_game_that_has_just_ended_outlives_a_power_cut(start_server, house):
    server = start_server(command=RESTLESS)
    folder, (red, _blue) = beside_the_database(server), house(server=server)
    until(lambda: latest(folder), "today's backup is made")
    win(red)
    until(lambda: '["matches"' in text_of_the_latest(folder), "it has the game")
    played = red.get("export").content
    server.kill()
    ustolu("restore", str(latest(folder)), "--overwrite", USTOLU_DATABASE_URL=server.database_url)
    server.start()
    assert red.get("export").content == played


@pytest.mark.faults
@pytest.mark.parametrize("way", ["SIGTERM", "SIGINT", "the owner's button"])
def test_a_clean_stop_makes_a_last_backup(start_server, device, way):
    server = start_server(command=altered.after(ONLY_AT_THE_STOP))
    owner = device(server).open_house("U Nováků", "Máma")
    if way.startswith("SIG"):
        server.process.send_signal(getattr(signal, way))
    else:
        owner.http.post(f"{server.owners_page}/stop")
    assert server.process.wait(PATIENCE) == 0
    assert "U Nováků" in text_of_the_latest(beside_the_database(server))


@ON_POSTGRESQL
def test_under_compose_two_servers_share_backups_that_bring_a_house_back(
    start_server, new_database, device, tmp_path, stack
):
    folder = tmp_path / "volume"
    settings = compose.environment({"USTOLU_BACKUP_FOLDER": str(folder)})
    del settings["USTOLU_DATABASE_URL"], settings["PGPASSWORD"]
    servers = [start_server(**settings), start_server(**settings)]
    first = device(servers[0]).open_house("U Nováků", "Máma")
    until(lambda: "U Nováků" in text_of_the_latest(folder), "it has the first house")
    device(servers[1]).open_house("Na chatě", "Děda")
    for server in servers:
        server.process.send_signal(signal.SIGTERM)
    assert [server.process.wait(PATIENCE) for server in servers] == [0, 0]
    assert not re.search("Traceback|backup could not", servers[0].log + servers[1].log)
    assert backups.check(latest(folder))

    anew = stack.enter_context(Server(new_database("postgresql"), tmp_path, fork=True, **settings))
    owner = device(anew)
    name = re.search(r'<option value="(ustolu-.+?)"', owner.http.get(anew.owners_page).text)[1]
    answer = owner.http.post(f"{anew.owners_page}/rescue/daily", data={"name": name})
    assert "brought=2" in answer.headers["location"]
    assert "U Nováků" in owner.visit(first.link).look().html


def test_compose_keeps_its_backups_on_a_named_volume_that_the_server_may_write():
    folder = compose.environment({})["USTOLU_BACKUP_FOLDER"]
    services, _, volumes = (ROOT / "docker-compose.yml").read_text().partition("\nvolumes:")
    assert re.search(rf"- (\w+):{folder}\n", services)[1] + ":" in volumes.split()
    assert re.search(rf"install -d -o ustolu .*{folder}\b", (ROOT / "Dockerfile").read_text())


@ON_POSTGRESQL
def test_postgresql_gets_no_backups_until_a_folder_is_named(device):
    assert "každý den" not in device().http.get("/privacy").text.lower()


def test_an_erased_class_leaves_todays_backup_even_if_nothing_else_is_left(start_server, device):
    server = start_server(command=RESTLESS)
    folder, class_ = beside_the_database(server), Classroom(partial(device, server))
    until(lambda: "Adam" in text_of_the_latest(folder), "it has the class")
    class_.do("delete")
    until(lambda: "Adam" not in text_of_the_latest(folder), "the class has left it")
    assert backups.check(latest(folder))
