"""Arbitrary forms, socket messages and house files: never a 500, and no change on a refusal."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.sql import queries

pytestmark = pytest.mark.thorough

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)

VERBS = [
    *("start", "rematch", "abandon", "remove", "colour", "option", "game", "age", "bot"),
    *(
        "cover",
        "borrow",
        "wait",
        "claim",
        "unhost",
        "nobody",
        "allow",
        "deny",
        "sit",
        "forget",
        "shelve",
        "resume",
    ),
    *("discard", "roll", "answer", "move", "peek", "steal", "search", "pass", "stick", "door"),
]
WORDS = ["red", "blue", "yellow", "1", "2", "3", "-1", "on", "off", "swap", "easy", "c3", "raz-dva"]
words = st.sampled_from([*WORDS, "", "9" * 5000, "\0", "²", "%s"]) | st.text(max_size=30)
actions = st.builds(
    lambda verb, rest: ":".join([verb, *rest]), st.sampled_from(VERBS), st.lists(words, max_size=3)
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)
FIELDS = ["version", "name", "colour", "player", "game", "bot", "house", "code", "file", "token"]
forms = st.fixed_dictionaries({"action": actions}, optional=dict.fromkeys(FIELDS, words))
PATHS = ["/rooms", "/houses", "/houses/import", "/code", "/owner/x/host"]
IN_A_ROOM = [*5 * ["act"], "join", "name", "house", "restore", "tv"]


@pytest.fixture
def family(start_server, device):
    """A house with its host, a guest and an onlooker, on a server that nothing else touches."""
    server = start_server(USTOLU_BOT_DELAY="60")
    host = device(server)
    host.visit(host.http.post("/houses", data={"name": "Máma"}).headers["location"])
    guest, onlooker = device(server).visit(host.link), device(server).visit(host.link)
    guest.join("Pepa")
    yield host, guest, onlooker
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def stored(family):
    with queries(family[0].server) as ask:
        yield lambda: ask("SELECT id, revision FROM rooms ORDER BY id")


@pytest.mark.both_databases
def test_forms(family, stored):
    @seeded
    @given(st.sampled_from(family), st.sampled_from(PATHS + IN_A_ROOM), forms, st.booleans())
    def send(sender, path, form, in_time):
        if in_time:
            form["version"] = str(sender.look().version)
        before = stored()
        address = path if path in PATHS else f"{sender.link}/{path}"
        status = sender.http.post(address, data=form).status_code
        assert status == 303 or (400 <= status < 500 and stored() == before)

    send()


def test_bodies_that_are_no_forms(family, stored):
    kinds = ["application/x-www-form-urlencoded", "multipart/form-data; boundary=x", "text/plain"]
    kinds += ["multipart/form-data", "multipart/form-data; boundary=x; charset=utf-16"]
    part = b'--x\r\nContent-Disposition: form-data; name="name"'
    pieces = st.sampled_from(
        [part, b'; filename="a"', b"\r\n\r\n", b"\r\n--x--", b"name=%ff", b"&"]
    )

    @seeded
    @given(st.sampled_from(kinds), st.lists(pieces | st.binary(max_size=8), max_size=6))
    def send(kind, body):
        for path in (f"{family[0].link}/act", "/houses/import"):
            before = stored()
            headers = {"Content-Type": kind}
            answer = family[0].http.post(path, content=b"".join(body), headers=headers)
            assert 400 <= answer.status_code < 500
            assert stored() == before

    send()


@pytest.mark.both_databases
def test_socket_messages(family, stored):
    lines = [device.connect() for device in family]
    taps = st.fixed_dictionaries({"action": actions | values}, optional={"version": values})
    messages = st.text() | st.binary() | (taps | values).map(json.dumps)

    @seeded
    @given(st.sampled_from(lines), messages)
    def send(line, message):
        line.ping()
        before, earlier = stored(), line.screen
        line.connection.send(message)
        line.ping()
        if line.screen is not earlier and line.screen.notice:
            assert stored() == before

    send()


@pytest.mark.both_databases
def test_house_files(family, stored):
    host = family[0]
    players = {"red": [1, "Máma"], "blue": [2, "Pepa"]}
    clean = host.http.get(f"{host.link}/export").json() | {
        "campaign": {"stickers": 2, "doors": 0, "last_starter": "red"},
        "chronicle": [{"at": "2026-01-01T18:00:00Z", "winner": "red", "players": players}],
    }
    assert host.http.post("/houses/import", files={"file": json.dumps(clean)}).status_code == 303

    @st.composite
    def files(draw):
        """The clean file, with one value anywhere in it replaced, and perhaps cut."""
        file = part = json.loads(json.dumps(clean))
        while True:
            key = draw(st.sampled_from(list(part if isinstance(part, dict) else range(len(part)))))
            if not (isinstance(part[key], dict | list) and part[key] and draw(st.integers(0, 3))):
                break
            part = part[key]
        part[key] = draw(values | st.datetimes().map(lambda moment: f"{moment.isoformat()}+14:00"))
        return json.dumps(file).encode()[: draw(st.none() | st.none() | st.integers(0, 400))]

    @seeded
    @given(files() | files() | st.binary())
    def send(file):
        before = stored()
        answer = host.http.post("/houses/import", files={"file": file})
        if answer.status_code == 303:
            for page in ("", "/chronicle", "/export"):
                assert host.http.get(answer.headers["location"] + page).status_code == 200
        else:
            assert (answer.status_code, stored()) == (422, before)

    send()
