"""Clients that send too much, or stop half way."""

import signal
import socket
import time
from contextlib import suppress

import pytest

from app.server.request_protocol import LARGEST_HEAD
from harness.ports import LOOPBACK
from harness.screen import Screen
from harness.waiting import PATIENCE
from tests.support import altered

IMPATIENT = altered.after("""
from app.server import request_protocol as it
it.LOOK_EVERY, it.WAIT_FOR_A_REQUEST = 0.5, 4
from app.web.room import poll
poll.LONGEST_WAIT = 5
""")
HEAD = b"GET /healthz HTTP/1.1\r\nhost: a\r\n"
UPLOAD = (
    b"POST /houses/import HTTP/1.1\r\nhost: a\r\ncontent-length: 900000\r\n"
    b"content-type: multipart/form-data; boundary=b\r\n\r\n"
    b'--b\r\ncontent-disposition: form-data; name="file"; filename="house.json"\r\n\r\n'
)
HALVES = [
    b"",
    HEAD,
    HEAD + b"\r\n" + HEAD,
    UPLOAD,
    UPLOAD + b" " * 100_000,
    UPLOAD.replace(b"900000", b"9000000"),
]


@pytest.fixture
def send(stack):
    def connect(server, data: bytes) -> socket.socket:
        line = stack.enter_context(socket.create_connection((LOOPBACK, server.port), PATIENCE))
        line.sendall(data)
        return line

    return connect


def until_closed(line: socket.socket) -> bytes:
    heard = b""
    with suppress(ConnectionError):
        while more := line.recv(65536):
            heard += more
    return heard


def test_a_head_has_a_largest_size(server, send):
    fits = HEAD + b"connection: close\r\nx: ".ljust(LARGEST_HEAD - len(HEAD) - 4, b"a")
    assert until_closed(send(server, fits + b"\r\n\r\n")).startswith(b"HTTP/1.1 200")
    assert until_closed(send(server, fits + b"aaaa")).startswith(b"HTTP/1.1 431")


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        (b"GET /", b"aaaaa"),
        (HEAD + b"x: ", b"aaaaa"),
        (HEAD, b"x:a\r\n"),
        (HEAD + b"transfer-encoding: chunked\r\n\r\n0\r\n", b"x:a\r\n"),
    ],
    ids=["address", "one header", "many headers", "trailers"],
)
def test_forty_megabytes_of_head_are_not_read(server, send, start, filler):
    with pytest.raises(ConnectionError):
        send(server, start + filler * 8_000_000)
    assert server.health() == 200


@pytest.mark.faults
def test_who_stops_half_way_is_cut_off_but_no_socket_poll_or_slow_upload(start_server, lobby, send):
    server = start_server(command=IMPATIENT)
    (host,) = lobby("Máma", server=server)
    page = host.connect()
    halves = [send(server, half) for half in HALVES * 50]

    def slowly():
        yield UPLOAD.partition(b"\r\n\r\n")[2] + file
        for _piece in range(25):
            time.sleep(0.2)
            yield b" " * 500
        yield b"\r\n--b--\r\n"

    file = host.open_house("U nás", "Máma").get("export").content
    kind = {"content-type": "multipart/form-data; boundary=b"}
    assert host.http.post("/houses/import", content=slowly(), headers=kind).status_code == 303
    (seen,) = Screen(host.post("poll").text).values("[data-seen]", "data-seen")
    assert host.post("poll", seen=seen).status_code == 204
    for line in halves:
        until_closed(line)
    page.ping()
    assert "Traceback" not in server.log


@pytest.mark.faults
def test_a_stop_waits_for_nobody_who_has_stopped_half_way(start_server, send):
    server = start_server(USTOLU_RATE_LIMITS="true")
    for half in HALVES * 50:
        send(server, half)
    # Connections are accepted in order.
    assert until_closed(send(server, b"?\r\n")).startswith(b"HTTP/1.1 400")
    before = len(server.log)
    server.process.send_signal(signal.SIGTERM)
    assert server.process.wait(8) == 0
    assert "Traceback" not in server.log[before:]
    assert "ERROR" not in server.log[before:]
