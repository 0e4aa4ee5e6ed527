"""A real nginx on loopback, with the configuration that docs/hosting.md gives."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Self

from harness import manual
from harness.phone import HOST
from harness.ports import LOOPBACK, until_it_listens
from harness.waiting import PATIENCE


def find_nginx() -> str | None:
    return shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


class Nginx:
    def __init__(
        self,
        program: str,
        folder: Path,
        port: int,
        *upstreams: int,
        tls: bool = False,
        sockets: bool = True,
        prefix: str = "/hry",
        more: str = "",
    ) -> None:
        """With two upstreams it routes rooms. `more` goes into the server's block."""
        self._command = [program, "-p", str(folder), "-e", "stderr", "-c", "nginx.conf"]
        self._port = port
        location, routing = manual.block("nginx").replace("/hry", prefix), ""
        if len(upstreams) == 1:
            location = location.replace(":8000", f":{upstreams[0]}")
        else:
            routing = manual.for_several("nginx", upstreams)
            by_name = re.search(r"`(proxy_pass .*?;)`", manual.section("Several servers"))[1]
            location = re.sub(r"proxy_pass .*;", by_name, location)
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
            "daemon off; master_process off; pid nginx.pid; events { worker_connections 8192; }"
            f"http {{ access_log off; {scratch} {routing}"
            f"server {{ {listen} {more} {location} }} }}"
        )

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(self._command)
        until_it_listens(self._process, self._port)
        return self

    @property
    def pid(self) -> int:
        return self._process.pid

    def __exit__(self, *_error: object) -> None:
        self._process.kill()
        self._process.wait(PATIENCE)
