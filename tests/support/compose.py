"""What Compose gives our containers, worked out from the files, without Docker."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from os import defpath, pathsep
from pathlib import Path

from harness.manual import ROOT
from harness.ports import LOOPBACK, until_it_listens

SEVERAL = (ROOT / "compose/several.yml").read_text()


def environment(dot_env: dict[str, str]) -> dict[str, str]:
    image = re.search(r"^ENV ((?:.*\\\n)*.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1]
    ours = (ROOT / "docker-compose.yml").read_text().partition("\n  database:")[0]
    listed = re.findall(r"^      ([A-Z_]+): (.*)", ours.partition("environment:")[2], re.MULTILINE)
    return dict(re.findall(r"(USTOLU_\w+)=(\S+)", image)) | {
        name: re.sub(r"\$\{(\w+):-([^}]*)\}", lambda m: dot_env.get(m[1]) or m[2], value)
        for name, value in listed
    }


def trusted_by_several() -> str:
    """The servers' own setting, behind the proxy."""
    return re.search(r"USTOLU_TRUSTED_PROXIES: (.*)", SEVERAL)[1]


@contextmanager
def proxy(
    caddy: str, folder: Path, *, port: int, upstream: int, dns: int, trusted: str, more: str
) -> Iterator[None]:
    """The service `proxy` by its own command and file, on loopback. `more` goes into the site."""
    config = (ROOT / "compose/Caddyfile").read_text()
    for theirs, ours in {
        "\n:8000 {": f"\n:{port} {{\nbind {LOOPBACK}\n{more}",
        "ustolu 8000 {": f"ustolu. {upstream} {{\nresolvers {LOOPBACK}:{dns}",
    }.items():
        assert config.count(theirs) == 1
        config = config.replace(theirs, ours)
    (folder / "Caddyfile").write_text(config)
    listed = SEVERAL.partition("command:")[2].partition("depends_on:")[0]
    command = re.findall(r"^ +- (.*)", listed.replace("$$", "$"), re.MULTILINE)
    env = {
        "PATH": f"{Path(caddy).parent}{pathsep}{defpath}",
        "HOME": str(folder),
        "USTOLU_TRUSTED_PROXIES": trusted,
    }
    with subprocess.Popen(command, cwd=folder, env=env) as process:
        until_it_listens(process, port)
        try:
            yield
        finally:
            process.kill()
