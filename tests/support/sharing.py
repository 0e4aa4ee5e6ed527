"""The stand-in for cloudflared as a test handles it, and a device that comes through it."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from harness import cloudflared
from harness.device import Device
from harness.ports import LOOPBACK
from harness.screen import Screen
from harness.server import Server, has_ended
from harness.waiting import until


class StandIn:
    def __init__(self, folder: Path, certificate: Path) -> None:
        self.folder = shutil.copytree(certificate, folder)
        self.program = folder / "cloudflared"
        command = shlex.join([sys.executable, "-IS", cloudflared.__file__, str(folder)])
        self.program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        self.program.chmod(0o755)
        (folder / "runs").touch()

    @property
    def runs(self) -> list[SimpleNamespace]:
        lines = (self.folder / "runs").read_text().split("\n")[:-1]
        return [SimpleNamespace(**json.loads(line)) for line in lines]

    @property
    def host(self) -> str:
        return self.runs[-1].host

    def is_running(self) -> bool:
        return not has_ended(self.runs[-1].pid)

    def die(self) -> None:
        psutil.Process(self.runs[-1].pid).kill()

    def weather(self, name: str, *, on: bool = True) -> None:
        (self.folder / name).touch() if on else (self.folder / name).unlink()


class Owner(Device):
    def __init__(self, server: Server) -> None:
        super().__init__(server, "en")
        self.link = re.search(r"/owner/[\w-]+", server.log)[0]

    def card(self) -> Screen:
        return Screen(self.get("share").text)

    def sees(self, status: str, words: str = "") -> Screen:
        def shown() -> Screen | None:
            card = self.card()
            return card if card.has(f"[data-sharing={status}]") and words in card.text() else None

        return until(shown, f"the tunnel is {status} {words}")

    def switch(self, to: str) -> None:
        assert self.post("share", share=to).status_code == 303


def far_device(host: str, address: str = "203.0.113.7") -> Device:
    """The name resolves nowhere, so it goes in the header alone."""
    device = Device(SimpleNamespace(url=f"https://{LOOPBACK}:{host.rpartition(':')[2]}"), "en")
    device.http.headers.update({"Host": host, "X-Really-From": address})
    return device


@pytest.fixture(scope="session")
def certificate(tmp_path_factory) -> Path:
    openssl = shutil.which("openssl") or pytest.skip(
        "OpenSSL is not installed. Get it with `apt install openssl`."
    )
    folder = tmp_path_factory.mktemp("certificate")
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    files = ["-keyout", "key.pem", "-out", "cert.pem", "-subj", f"/CN=*.{cloudflared.DOMAIN}"]
    subprocess.run(
        [openssl, "req", "-x509", *key, *files], cwd=folder, check=True, capture_output=True
    )
    return folder


@pytest.fixture
def stand_in(certificate, tmp_path) -> StandIn:
    return StandIn(tmp_path / "stand-in", certificate)


@pytest.fixture
def shared(stand_in, start_server, stack):
    """A server under `--share`, once its tunnel is open, and its owner."""

    def start(**more) -> tuple[Server, Owner]:
        server = start_server(flags=["--share"], USTOLU_CLOUDFLARED=str(stand_in.program), **more)
        owner = stack.enter_context(Owner(server))
        owner.sees("open")
        return server, owner

    return start
