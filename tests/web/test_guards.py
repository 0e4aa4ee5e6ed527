"""Headers, forwarded addresses, limits and the log."""

import contextlib
import json
import socket

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from app.server.socket_protocol import LARGEST_MESSAGE
from app.web.guards import limits
from harness.ports import LOOPBACK
from harness.screen import Screen
from harness.waiting import PATIENCE, at_once, until
from tests.support.altered import FEW_TRIES_FOR_AN_ADDRESS, TRIES
from tests.support.classroom import Classroom
from tests.support.sql import query

BEHIND_TLS = {"X-Forwarded-Proto": "https"}
GUARDED = {"USTOLU_RATE_LIMITS": "true", "USTOLU_TRUSTED_PROXIES": LOOPBACK}


@pytest.fixture
def guarded(start_server):
    return start_server(**GUARDED)


def test_every_answer_has_the_strict_headers(device):
    red = device().open_room()
    style = Screen(red.look().html).values("link[rel=stylesheet]", "href")[0]
    class_ = Classroom(device)
    key, projector = class_.teacher.link, f"{class_.entrance}/tv"
    lesson = ["/classes", key, f"{key}/live", projector, f"{projector}/live"]
    reports = [f"{key}/{page}" for page in ("sums", "sums/1", "sums/sheets", "sums.csv", "cards")]
    for path in ("/", "/privacy", "/nowhere", red.link, style, *reports, *lesson):
        headers = red.http.get(path).headers
        assert "default-src 'self'" in headers["content-security-policy"]
        assert "unsafe" not in headers["content-security-policy"]
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"
        assert headers["referrer-policy"] == "same-origin"
        assert ("no-store" in headers["cache-control"]) == (path != style)


def test_forwarded_headers_are_believed_only_from_a_configured_proxy(device, guarded):
    assert "Secure" not in device().http.get("/", headers=BEHIND_TLS).headers["set-cookie"]
    assert "Secure" not in device(guarded).http.get("/").headers["set-cookie"]
    answer = device(guarded).http.get("/", headers=BEHIND_TLS)
    assert "Secure" in answer.headers["set-cookie"]
    assert "strict-transport-security" in answer.headers


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_that_is_too_large_is_refused_and_changes_nothing(device, chunked):
    red = device(language="en").open_room("Máma")
    body = b"name=Pepa&padding=" + b"x" * limits.LARGEST_FORM
    answer = red.http.post(
        f"{red.link}/join",
        content=iter([body]) if chunked else body,
        headers={"Content-Type": "application/x-www-form-urlencoded"},
    )
    assert (answer.status_code, Screen(answer.text).notice) == (413, "That is too large to send.")
    assert "Pepa" not in red.look().html


def test_a_message_that_is_too_large_closes_its_socket(device):
    line = device().open_room().connect()
    line.connection.send("x" * (LARGEST_MESSAGE + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        line.until(lambda _screen: False)


def test_each_limit_refuses_whoever_passes_it_and_nobody_else(device, guarded):
    greedy, other = device(guarded, "en"), device(guarded).open_room()
    greedy.http.get("/")

    def statuses(path, count, **fields):
        return [greedy.http.post(path, data=fields).status_code for _ in range(count)]

    rooms, codes = limits.NEW_ROOMS[0].amount, limits.WRONG_CODES[0].amount
    assert statuses("/rooms", rooms + 1, game="raz-dva") == rooms * [303] + [429]
    assert statuses("/code", codes + 1, code="CCCCCC") == codes * [404] + [429]

    greedy.link = other.link
    lines = [greedy.connect() for _ in range(limits.SOCKETS["device"])]
    with pytest.raises(ConnectionClosed, match=r"1013.*Too many pages"):
        greedy.connect()
    with contextlib.suppress(ConnectionClosed):
        for _ in range(2 * limits.MESSAGES + 1):
            lines[0].connection.send(json.dumps({"ping": 1}))
    with pytest.raises(ConnectionClosed, match=r"1008.*too fast"):
        lines[0].until(lambda _screen: False)

    other.open_room().connect().ping()


def test_dropping_the_cookie_does_not_buy_more_guesses(device, start_server):
    guesser = device(start_server(command=FEW_TRIES_FOR_AN_ADDRESS, **GUARDED))

    def guess(address):
        guesser.http.cookies.clear()
        headers = {"X-Forwarded-For": address}
        return guesser.http.post("/code", data={"code": "CCCCCC"}, headers=headers).status_code

    assert {guess(f"2001:db8::{number:x}") for number in range(TRIES)} == {404}
    assert guess("2001:db8::ffff") == 429
    assert guess("2001:db8:0:1::1") == 404


@pytest.mark.thorough
def test_a_class_of_thirty_behind_one_address_meets_no_limit(device, guarded):
    children = [device(guarded) for _ in range(30)]
    for child in children:
        child.http.get("/")
        for _mistake in range(3):
            assert child.http.post("/code", data={"code": "CCCCCC"}).status_code == 404
        for _room in range(3):
            child.open_room().connect()
        child.do("bot:easy", "start", "roll")
    for child in children:
        child.visit(children[0].link).connect().ping()


@pytest.mark.parametrize("flood", ["nothing", "pings"])
@pytest.mark.faults
def test_a_client_that_never_reads_delays_nobody_and_is_cut_off(start_server, lobby, stack, flood):
    server = start_server()
    red, _blue = lobby("Máma", "Pepa", server=server)
    deaf = stack.enter_context(socket.socket())
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.settimeout(PATIENCE)
    deaf.connect((LOOPBACK, server.port))
    upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    key = f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
    deaf.sendall(f"GET {red.link}/ws HTTP/1.1\r\nHost: x\r\n{upgrade}{key}\r\n".encode())
    assert deaf.recv(12) == b"HTTP/1.1 101"
    process, line, port = psutil.Process(server.process.pid), red.connect(), deaf.getsockname()[1]
    before = process.memory_info().rss

    if flood == "pings":
        with contextlib.suppress(ConnectionError):
            for _ in range(400):
                deaf.sendall(1000 * (b"\x89\xfd\0\0\0\0" + 125 * b"x"))
    for value in ("short", "kind") * 40:
        line.send(f"option:loop:{value}")
        line.until(lambda s, value=value: s.has(f"#pick-option-loop-{value}[aria-pressed=true]"))

    def connected():
        return any(c.raddr and c.raddr.port == port for c in process.net_connections())

    until(lambda: not connected(), "the server has let go of it")
    assert process.memory_info().rss - before < 25e6
    assert "Traceback" not in server.log


def test_the_log_has_no_link_cookie_name_or_code(start_server, device):
    server = start_server()
    red = device(server).open_room("Žofie", "ponozkozrouti").do("bot:hard", "start")
    line = red.connect()
    line.connection.send("Žofie")
    line.connection.send(b"\xff", text=True)
    broken = {"Content-Type": "multipart/form-data; boundary=x"}
    assert red.http.post(f"{red.link}/join", content="Žofie", headers=broken).status_code == 422
    with pytest.raises(InvalidStatus):
        red.connect(Origin="http://elsewhere.test")
    version = red.look().version
    query(server, "DROP TABLE moves")
    assert red.act("abandon", version).status_code == 503
    ((code,),) = query(server, "SELECT code FROM rooms")
    for secret in (red.link.rpartition("/")[2], red.http.cookies["ustolu"], "ofie", code, "trunk"):
        assert secret not in server.log


def test_many_guesses_at_once_meet_the_same_limit(device, guarded):
    guesser = device(guarded)
    guesser.http.get("/")
    answers = at_once(30 * [lambda: guesser.http.get("/code/CDFHJK").status_code])
    assert (answers.count(404), set(answers)) == (limits.WRONG_CODES[0].amount, {404, 429})


def test_a_poll_waits_on_its_own_tag_and_chooses_no_language(device):
    red = device().open_room()
    first = red.http.post(f"{red.link}/poll?lang=en")
    assert Screen(first.text).status == "lobby"
    (seen,) = Screen(first.text).values("[data-seen]", "data-seen")
    assert red.post("poll?lang=en", seen=seen).status_code == 204
    assert red.get("menu?lang=en").status_code == 200
    assert "lang" not in red.http.cookies
