"""Somebody far away, through a stand-in for cloudflared."""

import asyncio
import os
import signal
import socket
from itertools import pairwise

import httpx
import psutil
import pytest

from app.commands import sharing
from app.server import cloudflared_install, tunnel
from app.settings import Settings
from app.store import houses
from app.store.database import migrate
from app.web.application import assemble, create_app
from harness.ports import LOOPBACK
from harness.screen import Screen
from harness.server import client, ustolu
from harness.waiting import PATIENCE, until
from tests.support.altered import FEW_TRIES_FOR_AN_ADDRESS, TRIES
from tests.support.sharing import Owner, far_device


def far_links(screen: Screen) -> list[str]:
    return screen.values("[data-far-link]", "value")


def test_the_owner_opens_the_game_and_closes_it_again(start_server, stand_in, device, stack):
    stand_in.weather("config.yml")
    server = start_server(USTOLU_CLOUDFLARED=str(stand_in.program))
    owner = stack.enter_context(Owner(server))
    mum = device(server, "en").open_room("Máma")
    mum.http.headers["Host"] = "192.168.1.5:8000"
    assert "reachable from the internet, through the company Cloudflare" in owner.look().text()
    assert "switch on “Somebody far away”" in mum.look().text("#lobby-far-help")
    assert owner.post("share", share="perhaps").status_code == 422
    assert owner.http.post("/owner/wrong/share", data={"share": "on"}).status_code == 404
    assert stand_in.runs == []

    lobby, tv = mum.connect(), mum.connect(tv=True)
    home_link = mum.look().values("#lobby-link", "value")
    owner.switch("on")
    owner.switch("on")
    assert far_links(lobby.until(far_links)) == [f"https://{stand_in.host}{mum.link}"]
    tv.until(lambda screen: stand_in.host in screen.text(".tv-far"))
    assert mum.look().values("#lobby-link", "value") == home_link
    assert stand_in.host in owner.sees("open").text()
    assert "switched on now" in Screen(mum.http.get("/privacy").text).text()
    grandma = stack.enter_context(far_device(stand_in.host)).visit(mum.link)
    assert grandma.look().values("#lobby-link", "value") == far_links(lobby.screen)
    assert not grandma.look().has("[data-far], .wifi")
    (run,) = stand_in.runs
    assert run.no_autoupdate
    assert not [name for name in run.env if name.startswith("USTOLU_")]

    owner.switch("off")
    assert not stand_in.is_running()
    lobby.until(lambda screen: not far_links(screen))
    with pytest.raises(httpx.ConnectError):
        grandma.look()
    with client() as http:
        assert http.get(run.url, headers={"Host": run.host}).status_code == 421
    assert f"reachable from the internet, through Cloudflare, at https://{run.host}/" in server.log
    assert mum.link not in server.log
    assert "Traceback" not in server.log


@pytest.mark.filterwarnings("ignore:Duplicate Operation ID")
def test_what_comes_through_the_tunnel_is_guarded(shared, stand_in, device, stack):
    # Even where loopback is a trusted proxy, and so could name any visitor.
    server, owner = shared(
        command=FEW_TRIES_FOR_AN_ADDRESS, USTOLU_RATE_LIMITS="true", USTOLU_TRUSTED_PROXIES=LOOPBACK
    )
    grandma = stack.enter_context(far_device(stand_in.host))
    assert "Secure" in grandma.http.get("/").headers["set-cookie"]
    assert "Secure" not in device(server).http.get("/").headers["set-cookie"]
    for origin, status in (f"https://{stand_in.host}", 303), ("https://example.org", 403):
        sent = grandma.http.post("/rooms", data={"game": "raz-dva"}, headers={"Origin": origin})
        assert sent.status_code == status

    paths = create_app(Settings(database_url="sqlite:///unused")).openapi()["paths"]
    owners = [(way, path) for path in paths if "{key}" in path for way in paths[path]]
    assert {("get", "/owner/{key}"), ("post", "/owner/{key}/share")} < set(owners)
    for way, path in owners:
        address = path.replace("/owner/{key}", owner.link)
        assert grandma.http.request(way, address, data={"share": "off"}).status_code == 404, path
    owner.sees("open")

    def guess(guesser, **headers):
        guesser.http.cookies.clear()
        return guesser.http.post("/code", data={"code": "CCCCCC"}, headers=headers).status_code

    # Neither can pass for somebody else, nor use up another's tries.
    guesser, at_home = (
        stack.enter_context(far_device(stand_in.host, "198.51.100.9")),
        device(server),
    )
    for who, header in (guesser, "X-Forwarded-For"), (at_home, "CF-Connecting-IP"):
        answers = [guess(who, **{header: f"203.0.0.{n}"}) for n in range(TRIES + 1)]
        assert answers == [404] * TRIES + [429]
        assert guess(grandma) == 404


def test_after_a_tunnels_death_grandma_gets_a_new_link_and_her_seat(
    shared, stand_in, device, stack
):
    server, owner = shared()
    mum = device(server, "en").open_room("Máma")
    first = stand_in.host
    assert stack.enter_context(far_device(first)).visit(mum.link).join("Babi").status_code == 303
    table = mum.connect()

    # A lost connection keeps the address, and so her cookie.
    stand_in.weather("offline")
    assert not far_links(table.until(lambda screen: screen.has(".cut-off[data-far=broken]")))
    stand_in.weather("offline", on=False)
    assert not table.until(far_links).has(".cut-off")
    assert len(stand_in.runs) == 1

    stand_in.die()
    card = table.until(lambda screen: screen.has(".cut-off[data-far=open]"))
    assert stand_in.host != first
    assert card.text(".cut-off h2") == "Babi"
    assert card.values("#cut-off-link", "value") == [f"https://{stand_in.host}{mum.link}"]
    grandma = stack.enter_context(far_device(stand_in.host)).visit(mum.link)
    grandma.do(*grandma.look().values("#offer .glow", "value"))
    mum.do(*table.until(lambda screen: screen.has(".call")).values(".call .glow", "value"))
    assert not table.until(lambda screen: not screen.has(".call")).has(".cut-off")
    assert grandma.look().values("#calls", "data-held") == ["blue"]
    assert mum.look().values("#calls", "data-held") == ["red"]
    assert mum.link not in server.log + owner.card().html


def states_until(stand_in, monkeypatch, story):
    """All that a hasty tunnel goes through during the story, which is given the list so far."""
    monkeypatch.setattr(tunnel, "FIRST_PAUSE", 0.1)
    monkeypatch.setattr(tunnel, "LOOK_EVERY", 0.02)
    states = []

    async def serve(kept):
        kept.on_change.append(states.append)
        async with kept.serving():
            await asyncio.to_thread(story, states)

    with socket.create_server((LOOPBACK, 0)) as listener:
        asyncio.run(serve(tunnel.Tunnel(listener, str(stand_in.program), at_once=True)))
    return states


def test_a_tunnel_that_cannot_start_is_tried_ever_more_slowly(stand_in, monkeypatch):
    def story(states):
        until(lambda: len(stand_in.runs) >= 4, "it has been tried four times")
        stand_in.weather("refusing", on=False)
        until(lambda: states[-1].origin, "it opens")

    monkeypatch.setenv("TUNNEL_LOGFILE", "links.log")
    stand_in.weather("refusing")
    states = states_until(stand_in, monkeypatch, story)
    assert [state.status for state in states] == ["starting", "broken", "open", "off"]
    assert states[1].complaint.startswith("failed to request quick Tunnel")
    for number, (earlier, later) in enumerate(pairwise(stand_in.runs)):
        assert later.at - earlier.at >= 0.1 * 2**number
    assert "TUNNEL_LOGFILE" not in stand_in.runs[0].env


def test_a_tunnel_opens_where_udp_is_blocked(stand_in, monkeypatch):
    """The stand-in hangs without `--protocol http2`, as the real one does by its source."""
    stand_in.weather("no-udp")
    states = states_until(
        stand_in,
        monkeypatch,
        lambda states: until(lambda: states and states[-1].origin, "it opens"),
    )
    assert [state.status for state in states] == ["starting", "open", "off"]


def test_a_tunnel_that_stays_unconnected_is_replaced(stand_in, monkeypatch):
    def story(states):
        until(lambda: states[-1].origin, "it opens")
        stand_in.weather("offline")
        until(lambda: states[-1].status == "broken", "that is noticed")
        with monkeypatch.context() as for_now:
            for_now.setattr(tunnel, "PATIENCE", 0)
            until(lambda: not states[-1].host, "it is given up")
        stand_in.weather("offline", on=False)
        until(lambda: states[-1].origin, "it opens again")

    states = states_until(stand_in, monkeypatch, story)
    assert [state.host for state in states if state.origin] == [
        stand_in.runs[0].host,
        stand_in.host,
    ]
    assert not psutil.pid_exists(stand_in.runs[0].pid)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
def test_the_tunnel_ends_with_the_server(shared, stand_in, ending):
    server, _owner = shared()
    server.process.send_signal(ending)
    server.process.wait(PATIENCE)
    until(lambda: not stand_in.is_running(), "cloudflared has ended")
    assert len(stand_in.runs) == 1
    assert "Traceback" not in server.log


def test_without_cloudflared_the_owner_is_told_how_to_get_it(start_server, stand_in, stack):
    elsewhere = stand_in.program.with_name("not-yet")
    server = start_server(flags=["--share"], USTOLU_CLOUDFLARED=str(elsewhere))
    owner = stack.enter_context(Owner(server))
    assert owner.sees("missing").values("a", "href") == [cloudflared_install.DOWNLOADS]
    assert cloudflared_install.DOWNLOADS in server.log
    stand_in.program.rename(elsewhere)
    owner.switch("on")
    owner.sees("open")


def test_cloudflared_is_found_where_a_bare_path_does_not_lead(tmp_path, monkeypatch):
    at_home, on_the_path = tmp_path / ".local/bin/cloudflared", tmp_path / "bin2/cloudflared"
    for program in at_home, on_the_path, tmp_path / "cloudflared":
        program.parent.mkdir(parents=True, exist_ok=True)
        program.touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", f".{os.pathsep}")
    assert cloudflared_install.find(None) == str(at_home)
    monkeypatch.setenv("PATH", str(on_the_path.parent))
    assert cloudflared_install.find(None) == str(on_the_path)
    assert cloudflared_install.find("~/nothing") is None


def test_several_workers_refuse_to_share(database_url):
    flags = ["--share", "--workers=2", f"--host={LOOPBACK}", "--port=0"]
    refused = ustolu("serve", *flags, USTOLU_DATABASE_URL=database_url, USTOLU_CLOUDFLARED="/none")
    assert refused.returncode == 1
    assert "--share works with one worker only" in refused.stderr


def test_nor_does_their_owners_page(database_url):
    settings = Settings(database_url=database_url, cloudflared="/none")
    app = assemble(settings, sharing.tunnel(settings, workers=2, share=False), None, print)

    async def ask():
        database = app.state.site.database
        await migrate(database)
        card = f"http://localhost/owner/{await houses.owner_key(database)}/share?lang=en"
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as http:
            answers = await http.get(card), await http.post(card, data={"share": "on"})
        await database.close()
        return answers

    card, switched = asyncio.run(ask())
    assert "without --workers" in card.text
    assert not Screen(card.text).has("button")
    assert switched.status_code == 409
