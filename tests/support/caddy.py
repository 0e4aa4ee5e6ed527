"""A real Caddy on loopback, with the configuration that docs/hosting.md gives."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Self

from harness import manual
from harness.ports import LOOPBACK, until_it_listens
from harness.waiting import PATIENCE


def find_caddy() -> str | None:
    """Also where `.ci/run` puts it."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    fetched = cache / "ustolu-caddy/bin", cache / "ustolu-caddy-deb/usr/bin"
    return shutil.which("caddy", path=os.pathsep.join([os.environ["PATH"], *map(str, fetched)]))


class Caddy:
    def __init__(self, program: str, folder: Path, port: int, *upstreams: int, more="") -> None:
        """With two upstreams it routes rooms. `more` goes into the site's block.
        There is no TLS, and no admin endpoint."""
        self._command = [program, "run", "--config", "Caddyfile"]
        self._folder, self._port = folder, port
        recipe = manual.block("caddyfile")
        if len(upstreams) == 1:
            recipe = recipe.replace(":8000", f":{upstreams[0]}")
        else:
            routing = manual.for_several("caddyfile", upstreams)
            recipe = re.sub(r"\treverse_proxy .*\n", lambda _line: routing, recipe)
        assert recipe.startswith("{\n")
        assert recipe.count("example.org {") == 1
        recipe = recipe.replace("{\n", "{\nadmin off\nauto_https off\n", 1)
        site = f"http://:{port} {{\nbind {LOOPBACK}\n{more}"
        (folder / "Caddyfile").write_text(recipe.replace("example.org {", site))

    def __enter__(self) -> Self:
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self._folder))
        self._process = subprocess.Popen(self._command, cwd=self._folder, env=env)
        until_it_listens(self._process, self._port)
        return self

    def __exit__(self, *_error: object) -> None:
        self._process.kill()
        self._process.wait(PATIENCE)
