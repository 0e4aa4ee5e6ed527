"""`ustolu backup` and `ustolu restore`."""

import asyncio
import gzip
import hashlib
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.store import backups
from app.store.database import opened
from harness.server import Server, ustolu
from tests.support.sql import kill_and_wait, queries, query

TABLES = "rooms", "moves", "chronicle"


def run(server_or_url, *arguments):
    url = getattr(server_or_url, "database_url", server_or_url)
    return ustolu(*map(str, arguments), USTOLU_DATABASE_URL=url)


def contents(server):
    with queries(server) as ask:
        return [ask(f"SELECT * FROM {table} ORDER BY 1, 2") for table in TABLES]


@pytest.mark.postgresql
@pytest.mark.both_databases
def test_a_backup_made_in_play_moves_a_family_to_the_other_database(
    database, start_server, new_database, lobby, device, stack, tmp_path
):
    old, file, done = start_server(), tmp_path / "family.gz", threading.Event()
    red, _blue = lobby("Žofie", "Pepa", server=old, game="ponozkozrouti")
    seen = red.do("start").look().position
    busy = device(old).open_room().do("bot:easy")

    def keep_playing():
        while not done.is_set():
            busy.do("start", "roll", "abandon")

    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(keep_playing)
        made = run(old, "backup", file)
        done.set()
        playing.result()
    assert (made.returncode, made.stderr, file.stat().st_mode & 0o077) == (0, "", 0)

    address = new_database("postgresql" if database == "sqlite" else "sqlite")
    assert run(address, "restore", file).stdout == "Restored 2 rooms and houses.\n"
    new = stack.enter_context(Server(address, tmp_path, fork=True))
    back = device(new)
    back.http.cookies = red.http.cookies
    assert back.visit(red.link).look().position == seen
    for number, document in query(new, "SELECT id, document FROM rooms"):
        ((logged,),) = query(new, f"SELECT count(*) FROM moves WHERE room = {number}")
        assert logged == json.loads(document)["room"].get("version", 0)
    back.do("abandon", "start").open_room()
    assert old.log.split("/owner/")[1][:32] in new.log


def test_nothing_is_overwritten_without_being_told_to(start_server, device, tmp_path):
    server, file = start_server(), tmp_path / "family.gz"
    first = device(server).open_room()
    assert run(server, "backup", file).returncode == 0
    second = device(server).open_room()
    server.kill()
    before = file.read_bytes(), contents(server)
    for command in ("backup", "restore"):
        refused = run(server, command, file)
        assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
        assert "--overwrite" in refused.stderr
    assert (file.read_bytes(), contents(server)) == before

    assert run(server, "restore", file, "--overwrite").returncode == 0
    server.start()
    assert [each.http.get(each.link).status_code for each in (first, second)] == [200, 404]


def sealed(lines):
    """With a checksum that fits, so that only the meaning is wrong."""
    body = b"".join(lines[:-1])
    return body + b'{"sha256":"%s"}\n' % hashlib.sha256(body).hexdigest().encode()


@pytest.mark.both_databases
@pytest.mark.thorough
def test_a_damaged_backup_is_refused_whole_with_the_cause(start_server, device, tmp_path):
    server, file = start_server(), tmp_path / "family.gz"
    device(server).open_room("Žofie").do("bot:easy", "start", "roll")
    kill_and_wait(server)
    assert run(server, "backup", file).returncode == 0
    packed, before = file.read_bytes(), contents(server)
    plain = gzip.decompress(packed)
    lines = plain.splitlines(keepends=True)

    def edited(old, new):
        assert old in plain
        return sealed([line.replace(old, new) for line in lines])

    async def restore(data):
        file.write_bytes(data)
        async with opened(server.database_url) as database:
            return await backups.restore(database, file, overwrite=True)

    for data, cause in [
        (b"", "not a backup"),
        (b"\x89PNG\r\n", "not a backup"),
        (gzip.compress(b"a" * 2**24, 1) * 50, "not a backup"),
        (gzip.compress(lines[0]) + gzip.compress(b"a" * 2**24, 1) * 50, "not a backup"),
        (packed[: len(packed) // 2], "cut short"),
        (plain[:-90], "cut short"),
        (packed[:-8] + bytes(8), "does not unpack"),
        (plain.replace("Žofie".encode(), b"Sofie"), "checksum"),
        (edited(b'"ustolu_backup":1', b'"ustolu_backup":2'), "newer"),
        (edited(b'"schema":"0', b'"schema":"9'), "newer"),
        (edited(b"raz-dva", b"chess"), "do not fit"),
        (edited(b'"revision":', b'"revision":null,"x":'), "do not fit"),
        (sealed([line for line in lines if not line.startswith(b'["rooms"')]), "do not fit"),
    ]:
        with pytest.raises(backups.BackupError, match=cause):
            asyncio.run(restore(data))
        assert contents(server) == before
    assert asyncio.run(restore(plain)) == 1
    assert contents(server) == before
