"""Our protocols build on parts of uvicorn and websockets that neither promises to keep."""

import inspect
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from app.server import socket_compression
from app.server.request_protocol import RequestProtocol
from app.server.socket_protocol import SocketProtocol

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
OURS = [
    RequestProtocol,
    SocketProtocol,
    socket_compression.OfferOfDifferences,
    socket_compression.Differences,
]


@pytest.mark.parametrize("name", ["uvicorn", "websockets"])
def test_the_next_release_is_kept_out_until_it_has_been_tried(name):
    (allowed,) = (r.specifier for r in map(Requirement, PROJECT["dependencies"]) if r.name == name)
    tried = Version(version(name))
    assert tried in allowed
    assert (f"{tried.major + 1}" if tried.major else f"0.{tried.minor + 1}") not in allowed


@pytest.mark.parametrize("ours", OURS)
def test_each_method_that_we_override_is_still_there(ours):
    methods = {name: each for name, each in vars(ours).items() if inspect.isfunction(each)}
    for name in (name for name in methods if not name.startswith("_")):
        # asyncio's own protocol has some of them too, and does nothing in them.
        theirs = vars(ours.__base__)[name]
        assert len(inspect.signature(theirs).parameters) == methods[name].__code__.co_argcount
        assert inspect.iscoroutinefunction(theirs) == inspect.iscoroutinefunction(methods[name])


def test_uvicorn_still_goes_by_the_state_that_we_set():
    theirs = SocketProtocol.__base__
    assert "self.conn = ServerProtocol(" in inspect.getsource(theirs.__init__)
    assert "self.close_sent" in inspect.getsource(theirs.send)
    assert "if not self.read_paused" in inspect.getsource(theirs.send_receive_event_to_app)
    assert "self.transport = " in inspect.getsource(theirs.connection_made)
    assert "self.handle_ping()" in inspect.getsource(theirs.handle_events)
