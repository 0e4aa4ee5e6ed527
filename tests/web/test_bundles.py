"""Scripts and styles travel in a few files, which are never stale and keep what is sealed."""

import posixpath
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from app import folders
from app.web.rendering import assets
from harness.device import Device
from harness.screen import Screen
from harness.server import Server
from scripts import browser_files

ROOT = Path(__file__).parents[2]
WASHER = "ponozkozrouti/sealed/washer/washer"
COOKIES = "ponozkozrouti/sealed/cookies/cookies"
GARDEN = "ponozkozrouti/sealed/line/line"


@pytest.fixture
def project(tmp_path, npm) -> Path:
    """Only what it takes to bundle."""
    copy = tmp_path / "project"
    for name in ("scripts", "static/vendor"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "package.json", copy)
    (copy / "node_modules").symlink_to(ROOT / "node_modules")
    return copy


def bundle(project: Path, sources: dict[str, str]) -> str:
    """Gives the complaint, if there is one."""
    needed = [*browser_files.STAGES, *browser_files.BESIDE_A_GAME, *browser_files.HOUSE_STYLES]
    files = {f"static/{name}": text for name, text in (dict.fromkeys(needed, "") | sources).items()}
    files["templates/page.html"] = "{{ static('js/replay.js') }}"
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
    command = [sys.executable, project / "scripts/browser_files.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert bool(done.returncode) == bool(done.stderr), done.stderr
    return done.stderr


def printed_by(project: Path, *scripts: str) -> list[str]:
    program = "".join(f'await import("./static/built/{script}");' for script in scripts)
    command = ["node", "--input-type=module", "--eval", program]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout.splitlines()


def test_a_page_a_game_and_a_sealed_part_share_each_module(project):
    sources = {
        "js/count.js": "export let count = 0; export const next = () => ++count;",
        "js/extra.js": 'console.log("extra"); export default "ours";',
        "js/replay.js": 'import { next } from "./count.js"; console.log("page", next());',
        "pond/frog.js": 'import { next } from "../js/count.js"; export const frog = next();',
        "pond/game.js": 'import { frog } from "./frog.js"; import whose from "../js/extra.js";'
        'console.log("game", frog, whose);',
        "pond/sealed/a/a.js": 'import { frog } from "../../frog.js";'
        'import { count, next } from "../../../js/count.js"; next();'
        'console.log("part", frog, count);',
    }
    assert bundle(project, sources) == ""
    assert printed_by(project, "js/replay.js") == ["page 1"]
    all_three = printed_by(project, "js/replay.js", "pond/game.js", "pond/sealed/a/a.js")
    assert all_three == ["page 1", "extra", "game 2 ours", "part 2 3"]


def test_a_game_may_use_all_that_a_module_can(project):
    sources = {
        "pond/late.js": 'export default "late";',
        "pond/game.js": 'const late = await import("./late.js");'
        'console.log(late.default, new URL("lily.svg", import.meta.url).href.split("/").at(-2));',
    }
    assert bundle(project, sources) == ""
    assert printed_by(project, "js/replay.js", "pond/game.js") == ["late pond"]


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("pond/game.js", 'import "./sealed/a/a.js";', "give away static/pond/sealed/a/a.js"),
        ("pond/sealed/b/b.js", 'import "../a/a.js";', "give away static/pond/sealed/a/a.js"),
        ("pond/pond.css", '@import "sealed/a/a.css";', "give away static/pond/sealed/a/a.css"),
        ("pond/game.js", 'import { no } from "../js/one.js"; no();', "No matching export"),
        ("pond/game.js", "const broken = ;", "pond/game.js:1"),
    ],
)
def test_a_fault_or_a_leak_is_refused_by_name(project, name, text, complaint):
    sources = {
        "js/one.js": "export const one = 1;",
        "pond/game.js": "",
        "pond/sealed/a/a.js": 'console.log("secret");',
        "pond/sealed/a/a.css": ".secret { color: red }",
    }
    assert complaint in bundle(project, sources | {name: text})
    assert not (project / "static/built").exists()


def test_a_sealed_sheet_finds_its_picture_from_any_part_and_goes_with_its_source(project):
    sheet = "pond/sealed/a/a.css"
    sources = {"pond/game.js": "", "pond/sealed/a/lily.svg": "<svg/>"}
    assert bundle(project, sources | {sheet: 'a { background: url("lily.svg") }'}) == ""
    assert "../../../pond/sealed/a/lily.svg" in (project / "static/built" / sheet).read_text()
    (project / "static" / sheet).unlink()
    assert bundle(project, sources) == ""
    assert not (project / "static/built" / sheet).exists()


def test_after_an_edit_the_script_that_serves_serves_the_new_files(project, database_url, tmp_path):
    for name in ("app", "locales", "migrations", "static", "templates"):
        shutil.copytree(ROOT / name, project / name, dirs_exist_ok=True)
    for name in ("pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, project)
    # An environment that has all that pip would install.
    python = project / ".venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\n[ "$2" = pip ] || exec "{sys.executable}" -P "$@"\n')
    python.chmod(0o755)
    (project / ".venv/installed").touch()
    edits = {
        "js/notice.js": 'console.log("edited-page");',
        "raz_dva/dice.js": 'console.log("edited-game");',
        "css/ages.css": ".edited-sheet { color: red }",
    }
    for name, text in edits.items():
        with (project / "static" / name).open("a") as file:
            file.write(text)
    # The harness names the command `serve`, which the script does itself.
    command = ["sh", "-c", f'shift; exec "{sys.executable}" "{project}/scripts/serve" "$@"', "sh"]
    with (
        Server(database_url, tmp_path, command=command, PYTHONPATH=str(project)) as server,
        Device(server) as host,
    ):
        page = Screen(host.open_room("Máma", "raz-dva").look().html)
        addresses = page.values("link", "href") + page.values("script", "src")
        served = "".join(host.http.get(address).text for address in addresses)
    assert set(re.findall(r"edited-(\w+)", served)) == {"page", "game", "sheet"}


def test_each_bundled_sheet_holds_its_imports_and_finds_its_pictures():
    built = folders.STATIC / "built"
    pictures = set()
    for path in built.rglob("*.css"):
        name = path.relative_to(built).as_posix()
        text = assets.files()[name].decode()
        assert "@import" not in text, name
        for address in re.findall(r"""url\("?(?!"|#|data:)([^"#)]+)""", text):
            pictures.add(posixpath.normpath(posixpath.join(posixpath.dirname(name), address)))
    assert "ponozkozrouti/rugs.svg" in pictures
    assert pictures <= assets.files().keys()


@pytest.mark.parametrize(
    "asked",
    [
        f"{WASHER}.js",
        f"built/{WASHER}.js",
        f"built/{WASHER}.css",
        f"css/home.css?with={WASHER}.css",
    ],
)
def test_no_sealed_bundle_is_public(device, asked):
    assert device().http.get(f"/static/any/{asked}").status_code == 404


def test_a_house_gets_the_sheets_behind_its_open_doors_in_one_answer(house):
    host, _guest = house(games=15, seasons=2)
    both = host.get(f"static/any/{COOKIES}.css?with={WASHER}.css").content
    assert both == assets.files()[f"{COOKIES}.css"] + assets.files()[f"{WASHER}.css"]
    for other in (GARDEN, f"{WASHER}-missing"):
        assert host.get(f"static/any/{COOKIES}.css?with={other}.css").status_code == 404


def test_no_change_makes_a_browser_restyle_every_picture():
    """After any change under a `:has()`, Chromium restyles all that any such rule ends in."""
    for path in folders.STATIC.rglob("*.css"):
        assert not re.search(rb":has\([^{}\n]*\)[^(){}\n]*[ >]use\s*[,{]", path.read_bytes()), path
