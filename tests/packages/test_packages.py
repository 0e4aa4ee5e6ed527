"""A wheel, an sdist and a git URL each install elsewhere, and serve a whole game."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from harness.server import Server
from scripts.browser_files import NODE
from tests.support.installed import plays_a_race_and_serves_its_files, serves_its_files

pytestmark = pytest.mark.packages

ROOT = Path(__file__).parents[2]
SOURCES = ["app", "locales", "migrations", "scripts", "static", "templates"]
SOURCES += [".gitignore", "LICENSE", "README.md", "package.json", "pyproject.toml"]


def run(*command, cwd, **env):
    options = {"cwd": cwd, "env": os.environ | env, "capture_output": True, "text": True}
    done = subprocess.run(list(map(str, command)), **options)
    assert done.returncode == 0, done.stdout + done.stderr


def path_without_node(folder: Path) -> str:
    folder.mkdir()
    for program in ("git", "sh"):
        (folder / program).symlink_to(shutil.which(program))
    return str(folder)


def contents(package: Path) -> dict[str, bytes]:
    files = [path for path in package.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    return {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in files}


def test_each_package_holds_the_same_and_plays_a_game(tmp_path, database_url, stack, lobby):
    # A repository of the sources as they are now, without the ignored libraries and bundles.
    repository = tmp_path / "repository"
    repository.mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            ignored = shutil.ignore_patterns("built", "vendor", "__pycache__")
            shutil.copytree(ROOT / name, repository / name, ignore=ignored)
        else:
            shutil.copy(ROOT / name, repository)
    author = ["-c", "user.name=Test", "-c", "user.email=test@ustolu.test"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Sources"]):
        run("git", *step, cwd=repository)
    build = ["build", "--sdist", "--installer=uv", "--outdir", tmp_path]
    run(sys.executable, "-m", *build, cwd=repository)
    (sdist,) = tmp_path.glob("*.tar.gz")
    # From here on there is no Node, but for the one that a build from git fetches for itself.
    bare = path_without_node(tmp_path / "programs")
    from_the_sdist = ["build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, sdist]
    run(sys.executable, "-m", "uv", *from_the_sdist, cwd=tmp_path, PATH=bare)
    (wheel,) = tmp_path.glob("*.whl")

    with zipfile.ZipFile(wheel) as archive:
        expected = {n: archive.read(n) for n in archive.namelist() if n.startswith("app/")}
    assert "app/bundled/static/vendor/htmx.min.js" in expected
    assert "app/bundled/static/built/raz_dva/game.js" in expected
    with tarfile.open(sdist) as archive:
        assert any(name.endswith("/static/built/raz_dva/game.js") for name in archive.getnames())
    target, url = tmp_path / "from-git", f"git+{repository.as_uri()}"
    from_git = ["install", "--no-deps", "--target", target, url]
    # Unlike the flag, the variable holds for the packages of the build too.
    run(sys.executable, "-m", "pip", *from_git, cwd=tmp_path, PATH=bare, PIP_COMPILE="false")
    assert contents(target / "app") == expected

    # uv fetches the dependencies ten times as quickly as pip.
    elsewhere = tmp_path / "elsewhere"
    run(sys.executable, "-m", "venv", "--without-pip", elsewhere, cwd=tmp_path)
    uv = [sys.executable, "-m", "uv", "pip", "install", "--python", elsewhere]
    run(*uv, "--constraint", ROOT / "requirements.txt", wheel, cwd=tmp_path)
    installed = Server(database_url, tmp_path, command=[elsewhere / "bin/ustolu"], PATH=bare)
    red, blue = lobby("Máma", "Pepa", server=stack.enter_context(installed))
    plays_a_race_and_serves_its_files(red, blue)
    serves_its_files(red.do("rematch", "game:ponozkozrouti", "start"))


@pytest.mark.parametrize("platform", ["macosx_12_0_x86_64", "macosx_12_0_arm64"])
def test_an_old_mac_with_no_npm_gets_node_as_a_wheel(tmp_path, platform):
    download = ["download", "--no-deps", "--platform", platform, "--dest", tmp_path, NODE]
    run(sys.executable, "-m", "pip", *download, cwd=tmp_path)
    assert [path.suffix for path in tmp_path.iterdir()] == [".whl"]
