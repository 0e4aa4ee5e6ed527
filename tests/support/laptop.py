"""A family's laptop on a test's own network, started as a parent starts it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Self

from harness.network import Machine, Network
from harness.server import Server, client
from harness.waiting import until

PORT = 8000


def name_in(database: Path) -> str:
    query = "SELECT value FROM server WHERE name = 'lasting_name'"
    with closing(sqlite3.connect(database)) as file:
        return until(lambda: file.execute(query).fetchone(), "it has a name")[0]


class Laptop:
    def __init__(self, network: Network, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.machine: Machine = network.machine()
        self.database = folder / "ustolu.sqlite"
        self.server = Server(f"sqlite:///{self.database}", folder, host="0.0.0.0", port=PORT)

    def __enter__(self) -> Self:
        with self.machine.inside():
            self.server.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.server.kill()

    @property
    def name(self) -> str:
        return name_in(self.database)

    @property
    def by_name(self) -> str:
        return f"http://{self.name}:{PORT}"

    @property
    def by_number(self) -> str:
        return f"http://{self.machine.address}:{PORT}"

    def until_it_is_announced(self) -> None:
        def offers_the_name() -> bool:
            with self.machine.inside(), client() as http:
                return self.name in http.get(f"{self.by_number}/privacy").text

        until(offers_the_name, "the name is announced")
