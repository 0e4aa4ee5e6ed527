"""One run of the load against one server."""

import json
import math
import subprocess
from dataclasses import asdict, dataclass

from benchmarks.sides import HERE, Running, cpu_seconds, install_packages, resident_bytes

SOCKETS_IN_A_ROOM = 4
Figures = dict[str, float]


@dataclass(frozen=True)
class Load:
    rooms: int
    seconds: float
    warm_up: float
    pause: float = 0
    """A room's mean wait between moves. With none, it plays flat out."""
    game: str = "raz-dva"
    spares: int = 0
    """Rooms that wait, started and connected, for a game to end. With none, there are rematches."""


def ratios(figures: Figures, other: Figures, others_name: str, *names: str) -> Figures:
    """A brief run may end before the system's clock has counted any CPU."""
    return {f"{n}, to {others_name}": figures[n] / (other[n] or math.nan) for n in names}


def measure(server: Running, database_pid: int | None, load: Load) -> Figures:
    install_packages()
    plan = json.dumps({"side": server.side, "url": server.url, **asdict(load)})
    empty = sum(map(resident_bytes, server.pids))
    command = ["node", str(HERE / "load/main.js"), plan]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as generator:
        pids = (database_pid, generator.pid, server.proxy_pid, *server.pids)

        def after_a_line() -> tuple[str, list[float]]:
            line = generator.stdout.readline() if generator.stdout else ""
            if not line:
                raise RuntimeError("The load generator failed.")
            return line, [cpu_seconds(pid) if pid else 0 for pid in pids]

        try:
            after_a_line()
            _, before = after_a_line()
            line, after = after_a_line()
            full = sum(map(resident_bytes, server.pids))
        finally:
            generator.kill()
    counts = json.loads(line)
    moves, seconds = counts["moves"], counts["seconds"]
    spent = (b - a for a, b in zip(before, after, strict=True))
    in_database, in_generator, in_proxy, *in_servers = spent
    in_server = sum(in_servers)
    return {
        "moves/s": moves / seconds,
        "CPU ms/move": 1000 * (in_server + in_database) / moves,
        "of it, database": 1000 * in_database / moves,
        **({"proxy's CPU ms/move, apart": 1000 * in_proxy / moves} if server.proxy_pid else {}),
        "games ended": counts["games"],
        "median ms": counts["median"],
        "p99 ms": counts["p99"],
        "bytes/message": counts["bytes"] / moves / SOCKETS_IN_A_ROOM,
        "MB": full / 1e6,
        "KB/socket": (full - empty) / 1000 / (load.rooms + load.spares) / SOCKETS_IN_A_ROOM,
        "dropped or stalled": counts["dropped"] + counts["stalled"],
        "server % of a core": 100 * in_server / seconds,
        "load % of a core": 100 * in_generator / seconds,
    }
