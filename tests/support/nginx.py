"""A real nginx on loopback, with the configuration that docs/hosting.md gives."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Self

from tests.support import manual
from tests.support.phone import HOST
from tests.support.ports import LOOPBACK, until_it_listens
from tests.support.waiting import PATIENCE


def find_nginx() -> str | None:
    return shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


class Nginx:
    def __init__(
        self, program: str, folder: Path, port: int, upstream: int, *, tls=False, sockets=True
    ) -> None:
        self._command = [program, "-p", str(folder), "-e", "stderr", "-c", "nginx.conf"]
        self._port = port
        location = manual.block("nginx").replace(":8000", f":{upstream}")
        if not sockets:
            location = location.replace("$http_upgrade", '""').replace('"upgrade"', '""')
        listen = f"listen {LOOPBACK}:{port};"
        if tls:
            key = ["-newkey", "rsa:2048", "-nodes", "-keyout", "key.pem", "-subj", f"/CN={HOST}"]
            command = ["openssl", "req", "-x509", *key, "-out", "cert.pem"]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            listen = f"{listen[:-1]} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;"
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; {scratch} server {{ {listen} {location} }} }}"
        )

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(self._command)
        until_it_listens(self._process, self._port)
        return self

    def __exit__(self, *_error: object) -> None:
        self._process.kill()
        self._process.wait(PATIENCE)
