"""Runs the parts of the benchmark, and prints each figure's median and range over the runs."""

import argparse
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from app.games.registry import GAMES
from benchmarks import ageing, answers, bots, children, phone, sides, versions, visit
from benchmarks.measure import SOCKETS_IN_A_ROOM, Figures, Load, measure, ratios
from benchmarks.versions import TODAY, Version
from harness.nginx import find_nginx
from harness.postgres import Postgres, find_programs
from harness.server import Server

HUMAN_PAUSE = 3.0
SPARES = 300
Rows = Iterator[tuple[str, Figures]]


class Bench:
    def __init__(self, stack: ExitStack, beside: Sequence[Version], *, brief: bool) -> None:
        self._stack, self._versions, self._brief = stack, [*beside, TODAY], brief
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

    @cached_property
    def _postgres(self) -> Postgres:
        programs = find_programs() or sys.exit("This needs PostgreSQL: `apt install postgresql`.")
        return self._stack.enter_context(Postgres(programs, durable=True))

    def flat(self) -> Rows:
        load = Load(rooms=100, seconds=10, warm_up=8, spares=SPARES)
        games = {"Raz dva": "raz-dva", "Ponožkožrouti": "ponozkozrouti"}
        return self._with_the_peer(load, games, "moves/s", "CPU ms/move")

    def others(self) -> Rows:
        load = Load(rooms=100, seconds=10, warm_up=2)
        run = {
            "one worker, with rematches": (one := self._ours(load)),
            "two workers": self._ours(load, workers=2),
            "two, routed by nginx": self._routed(load),
            "SQLite": self._ours(load, url=self._new_sqlite()),
        }
        for name, figures in run.items():
            yield name, ratios(figures, one, "one worker", "CPU ms/move") | figures

    def human(self) -> Rows:
        load = Load(rooms=200, seconds=20, warm_up=4, pause=HUMAN_PAUSE)
        return self._with_the_peer(load, {"Raz dva": "raz-dva"}, "p99 ms", "CPU ms/move")

    def crowd(self) -> Rows:
        for rooms in (1000, 2500):
            load = Load(rooms, seconds=30, warm_up=5, pause=HUMAN_PAUSE)
            yield f"{rooms * SOCKETS_IN_A_ROOM:,} sockets", self._ours(load)

    def aged(self) -> Rows:
        rooms, games, turns, count = (200, 15, 1, 2) if self._brief else (100_000, 500, 7, 100)
        with ExitStack() as stack:
            new, old = stack.enter_context(self._server()), stack.enter_context(self._new_server())
            ageing.age_database(old, rooms)
            tables = {
                "room, new database": ageing.room(new, stack),
                f"room, {rooms} stored": ageing.room(old, stack),
                "house, new": ageing.house(new, stack, 0),
                f"house, {games} games": ageing.house(old, stack, games),
            }
            # In short turns, because a machine's speed drifts by more than the ages differ.
            # The first turn only warms up.
            for turn in range(turns + 1):
                for name, devices in tables.items():
                    figures = ageing.costs(devices, self._postgres.pid, count)
                    if turn:
                        yield name, figures

    def answers(self) -> Rows:
        many, turns, count = (400, 1, 2) if self._brief else (50_000, 7, 60)
        with ExitStack() as stack:
            server = stack.enter_context(self._server())
            houses = {f"{n} answers": answers.house(server, stack, n) for n in (20, many)}
            for turn in range(turns + 1):
                for name, devices in houses.items():
                    figures = answers.costs(devices, self._postgres.pid, count)
                    if turn:
                        yield name, figures

    def visit(self) -> Rows:
        with ExitStack() as stack:
            servers = self._of_each_version(stack)
            for scene, run in visit.scenes(servers, brief=self._brief):
                yield from compared(scene, run, "ready to play, ms")

    def children(self) -> Rows:
        for name in children.CHILDREN:
            yield name, children.figures(name, 2 if self._brief else 1000)

    def bots(self) -> Rows:
        for game in GAMES.values():
            yield game.id, bots.thinking(game, games=1 if self._brief else 20)

    def phone(self) -> Rows:
        with ExitStack() as stack:
            servers = self._of_each_version(stack, seeded=True)
            for scene, run in phone.moves(servers, 2 if self._brief else 24, brief=self._brief):
                yield from compared(scene, run, phone.WORK)

    def waiting(self) -> Rows:
        with self._server() as server:
            yield from phone.waiting(server, 0.1 if self._brief else 2, brief=self._brief)

    def _new_server(self) -> Server:
        return Server(self._postgres.new_database(), self._folder, fork=self._brief)

    def _server(self) -> AbstractContextManager[Server]:
        """The parts of a brief run share one, and one peer, as starts would be most of its time."""
        return nullcontext(self._shared_server) if self._brief else self._new_server()

    @cached_property
    def _shared_server(self) -> Server:
        return self._stack.enter_context(self._new_server())

    @cached_property
    def _shared_peer(self) -> sides.Running:
        return self._stack.enter_context(sides.theirs(self._postgres.new_database()))

    def _new_sqlite(self) -> str:
        return f"sqlite:///{tempfile.mkdtemp(dir=self._folder)}/bench.sqlite"

    def _of_each_version(self, stack: ExitStack, *, seeded: bool = False) -> dict[Version, Server]:
        return {
            version: stack.enter_context(
                version.server(self._new_sqlite(), self._folder, fork=self._brief, seeded=seeded)
            )
            for version in self._versions
        }

    def _with_the_peer(self, load: Load, games: dict[str, str], *names: str) -> Rows:
        yield "boardgame.io", (peer := self._theirs(load))
        for scene, game in games.items():
            run = {each: self._ours(replace(load, game=game), each) for each in self._versions}
            for column, figures in compared(scene, run, *names):
                yield column, figures | ratios(figures, peer, "the peer", *names)

    def _ours(
        self, load: Load, version: Version = TODAY, workers: int = 1, url: str | None = None
    ) -> Figures:
        if version is TODAY and workers == 1 and not url:
            server = self._server()
        else:
            database = url or self._postgres.new_database()
            server = version.server(database, self._folder, workers=workers, fork=self._brief)
        with sides.ours(server) as running:
            return measure(running, None if url else self._postgres.pid, self._sized(load))

    def _routed(self, load: Load) -> Figures:
        nginx = find_nginx() or sys.exit("The part `others` needs nginx: `apt install nginx`.")
        with sides.routed(
            self._postgres.new_database(), self._folder, nginx, fork=self._brief
        ) as servers:
            return measure(servers, self._postgres.pid, self._sized(load))

    def _theirs(self, load: Load) -> Figures:
        if self._brief:
            return measure(self._shared_peer, self._postgres.pid, self._sized(load))
        with sides.theirs(self._postgres.new_database()) as server:
            return measure(server, self._postgres.pid, self._sized(load))

    def _sized(self, load: Load) -> Load:
        brief = Load(2, 0.1, 0, load.pause / 100, load.game, spares=min(load.spares, 3))
        return brief if self._brief else load


def compared(scene: str, run: dict[Version, Figures], *names: str) -> Rows:
    """A column for each version. Today's also has those figures' ratios to each of the others."""
    today = run[TODAY]
    for version, figures in run.items():
        if version is not TODAY:
            today = today | ratios(today, figures, version.name, *names)
            yield f"{scene}, {version.name}", figures
    yield scene, today


PARTS = (
    "flat",
    "others",
    "human",
    "crowd",
    "aged",
    "answers",
    "children",
    "bots",
    "visit",
    "phone",
    "waiting",
)


def show(part: str, runs: dict[str, list[Figures]]) -> None:
    def cell(values: list[float]) -> str:
        low, middle, high = (
            f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
            for value in (min(values), statistics.median(values), max(values))
        )
        return middle if low == high else f"{middle} ({low}–{high})"

    print(f"\n| {part} | {' | '.join(runs)} |\n|---{'|---' * len(runs)}|")
    for figure in dict.fromkeys(figure for column in runs.values() for figure in column[0]):
        cells = (
            cell([run[figure] for run in column]) if figure in column[0] else "–"
            for column in runs.values()
        )
        print(f"| {figure} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS, help="by default, all")
    parser.add_argument(
        "--beside",
        action="append",
        default=[],
        metavar="COMMIT",
        help="also measures that commit, by turns, in the parts flat, human, visit and phone",
    )
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--brief", action="store_true", help="only shows that it all works")
    asked = parser.parse_args()
    beside = [versions.of_commit(name) for name in asked.beside]
    with ExitStack() as stack:
        bench = Bench(stack, beside, brief=asked.brief)
        for part in asked.part or PARTS:
            runs: dict[str, list[Figures]] = defaultdict(list)
            for _ in range(asked.runs):
                for name, figures in getattr(bench, part)():
                    runs[name].append(figures)
            show(part, runs)


main()
