"""Behind a real nginx and a real Caddy, set up as the manual says, under /hry."""

import socket
import sys

import pytest

from harness.nginx import Nginx
from harness.ports import LOOPBACK, free_port
from harness.screen import Screen
from harness.server import Server, client
from tests.support.caddy import Caddy

BEHIND_TLS = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.7"}
# As `--host ::` sees a caller from 127.0.0.1, but on loopback alone.
ON_IPV6 = """
import socket
create = socket.create_server
socket.create_server = lambda at, **_: create(
    ("::ffff:127.0.0.1", at[1]), family=socket.AF_INET6, dualstack_ipv6=True)
from app.cli import main
main()
"""


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def under_hry(start_server, port):
    public = f"http://{LOOPBACK}:{port}/hry/"
    return start_server(USTOLU_PUBLIC_URL=public, USTOLU_TRUSTED_PROXIES=LOOPBACK)


@pytest.fixture
def browser(stack, port):
    origin = f"http://{LOOPBACK}:{port}"
    return stack.enter_context(client(base_url=origin, headers={"Origin": origin}))


@pytest.fixture
def caddy(caddy_program, under_hry, port, stack, tmp_path):
    stack.enter_context(Caddy(caddy_program, tmp_path, port, under_hry.port, more="encode gzip"))


@pytest.fixture
def nginx(nginx_program, under_hry, port, stack, tmp_path):
    stack.enter_context(Nginx(nginx_program, tmp_path, port, under_hry.port))


def assert_it_keeps_to_its_prefix(browser):
    bare = browser.get("/hry?lang=en", follow_redirects=True)
    assert (bare.url.raw_path, bare.status_code) == (b"/hry/?lang=en", 200)
    link = browser.post("/hry/rooms", data={"game": "raz-dva"}).headers["location"]
    assert browser.post(f"{link}/act", data={"action": "bot:easy"}).status_code == 303
    browser.post("/hry/preferences", data={"sound": "off"})
    paths = {cookie.name: cookie.path for cookie in browser.cookies.jar}
    assert paths == {"ustolu": "/hry", "lang": "/hry", "preferences": "/hry/preferences"}
    assert "U stolu" not in browser.get("/hryzec").text


def test_caddy_keeps_to_the_prefix(caddy, browser):
    assert_it_keeps_to_its_prefix(browser)


def test_nginx_keeps_to_the_prefix(nginx, browser):
    assert_it_keeps_to_its_prefix(browser)


def test_a_poll_waits_behind_caddy(caddy, browser):
    link = browser.post("/hry/rooms", data={"game": "raz-dva"}).headers["location"]
    first = browser.post(f"{link}/poll")
    (tag,) = Screen(first.text).values("[data-seen]", "data-seen")
    assert first.headers["content-encoding"] == "gzip"
    assert browser.post(f"{link}/poll", data={"seen": tag}).status_code == 204


def open_a_room_with_no_host_header(port: int, target: str, origin: str) -> str:
    """HTTP/3 names the host apart from the headers. So does this, which any nginx takes."""
    body = "game=raz-dva"
    with socket.create_connection((LOOPBACK, port), 10) as line:
        line.sendall(
            f"POST {target} HTTP/1.0\r\nOrigin: {origin}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode()
        )
        return line.makefile().read()


def test_nginx_passes_on_a_host_that_is_in_no_header(nginx, port):
    origin = "http://second-name.example"
    assert " 303 " in open_a_room_with_no_host_header(port, f"{origin}/hry/rooms", origin)


def test_with_no_host_at_all_the_public_address_counts(start_server):
    server = start_server(USTOLU_PUBLIC_URL="https://example.org:8443/hry/")
    assert "Secure" in open_a_room_with_no_host_header(
        server.port, "/hry/rooms", "https://example.org:8443"
    )


def test_hsts_is_sent_only_for_a_host_that_is_all_ours(start_server, device):
    def sends_hsts(server: Server, host: str) -> bool:
        answer = device(server).http.get("/", headers=BEHIND_TLS | {"Host": host})
        assert "Secure" in answer.headers["set-cookie"]
        return "strict-transport-security" in answer.headers

    alone = start_server(USTOLU_TRUSTED_PROXIES=LOOPBACK)
    assert sends_hsts(alone, "example.org")
    alone.kill()
    assert not sends_hsts(start_server(USTOLU_PUBLIC_URL="https://example.org/hry"), "example.org")


def test_a_cookie_of_another_site_on_the_host_gives_way_to_ours(under_hry, device):
    http = device(under_hry).http
    both = http.get("/hry/", headers={"Cookie": "lang=en; lang=cs"})
    assert both.headers["content-language"] == "en"


@pytest.mark.thorough
@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This computer has no IPv6.")
@pytest.mark.optional
def test_a_proxy_on_ipv4_is_trusted_by_a_server_on_ipv6(start_server, device):
    command = [sys.executable, "-c", ON_IPV6]
    server = start_server(command=command, USTOLU_TRUSTED_PROXIES="127.0.0.0/31")
    assert "Secure" in device(server).http.get("/", headers=BEHIND_TLS).headers["set-cookie"]
