"""The steps in docs/hosting.md work as they are typed."""

import html
import os
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from harness import manual
from harness.screen import Screen
from harness.server import environment
from tests.support.absence import everybody_leaves

LOST_PHONE = manual.section("A lost phone")


@pytest.fixture
def shell(tmp_path, database_url):
    """In a checkout after `./scripts/serve`, which has put nothing on the PATH."""
    (tmp_path / ".venv").symlink_to(sys.prefix)
    env = environment(USTOLU_DATABASE_URL=database_url, PATH=os.defpath)

    def run(typed: str) -> str:
        command = ["sh", "-ec", typed]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_no_step_needs_a_command_that_is_not_on_the_path():
    steps = "".join(re.findall(r"```sh\n(.*?)```", manual.TEXT, re.DOTALL))
    assert not re.findall(r"^\s*(?:\w+=\S+ )*ustolu .*", steps, re.MULTILINE)


@pytest.mark.thorough
def test_the_steps_for_a_backup(shell, start_server, device):
    server = start_server()
    host = device(server).open_house("U Nováků", "Máma")
    back_up, restore = manual.block("sh", manual.section("Backups")).splitlines()
    shell(back_up)
    later = device(server).open_room()
    server.kill()
    shell(restore)
    server.start()
    assert "U Nováků" in host.look().html
    assert later.http.get(later.link).status_code == 404


@pytest.mark.thorough
def test_the_steps_for_a_lost_phone(shell, start_server, device):
    server = start_server()
    lost = device(server).open_house("U Nováků", "Máma")
    child = device(server).visit(lost.link)
    child.join("Pepa")
    everybody_leaves(server)

    printed = re.findall(r"http://\S+", shell(manual.block("sh", LOST_PHONE)))
    house, owners_page = (urlsplit(link).path for link in printed)
    laptop, new = device(server, "en").visit(house), device(server, "en")
    laptop.http.post(f"{owners_page}/host", data={"token": house.removeprefix("/r/")})
    (key,) = Screen(laptop.get("key").text).values("[data-key]", "href")
    new.http.get(urlsplit(key).path, follow_redirects=True)
    new.visit(house).do("claim:1")
    words = new.get("key").text + new.get("menu").text + new.http.get(owners_page).text
    named = re.findall(r"\*\*(.+?)\*\*", LOST_PHONE)
    assert [name for name in named if name not in html.unescape(words)] == []
    new.link = new.do("unhost:0").post("relink").headers["location"]
    assert lost.http.get(lost.link).status_code == 404
    new.connect().ping()
    code = new.look().values("[data-code]", "data-code")[0]
    assert lost.http.post("/code", data={"code": code}).headers["location"].startswith("/code/")
    child.visit(new.link).do("age:blue:5")
    assert lost.visit(new.link).get("sums").status_code == 403
