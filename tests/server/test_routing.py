"""Two servers behind a real proxy that hashes on the room's link, by the manual or by Compose."""

import re
import subprocess
import sys
from dataclasses import dataclass, field

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from harness.device import Device
from harness.nginx import Nginx
from harness.ports import LOOPBACK, free_port
from harness.server import Server
from harness.waiting import until
from tests.support import compose, dns
from tests.support.caddy import Caddy

pytestmark = pytest.mark.parametrize("database", ["postgresql"])

NGINX_TELLS = "add_header X-Server $upstream_addr always;"
CADDY_TELLS = "header {\nX-Server {http.reverse_proxy.upstream.hostport}\ndefer\n}"


@dataclass
class Site:
    """To a device it is one server."""

    port: int = field(default_factory=free_port)
    prefix: str = "/hry"
    servers: list[Server] = field(default_factory=list)

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def server_of(self, answer: httpx.Response) -> Server:
        """nginx lists all that it tried."""
        last = answer.headers["x-server"].rpartition(" ")[2]
        return {server.url: server for server in self.servers}[f"http://{last}"]


@pytest.fixture
def by_the_manual(start_server):
    site = Site()
    settings = {"USTOLU_PUBLIC_URL": f"{site.url}/hry/", "USTOLU_TRUSTED_PROXIES": LOOPBACK}
    site.servers = [start_server(**settings) for _ in range(2)]
    return site


@pytest.fixture
def nginx(nginx_program, by_the_manual, stack, tmp_path):
    ports = by_the_manual.port, *(server.port for server in by_the_manual.servers)
    stack.enter_context(Nginx(nginx_program, tmp_path, *ports, more=NGINX_TELLS))
    return by_the_manual


@pytest.fixture
def caddy(caddy_program, by_the_manual, stack, tmp_path):
    ports = by_the_manual.port, *(server.port for server in by_the_manual.servers)
    stack.enter_context(Caddy(caddy_program, tmp_path, *ports, more=CADDY_TELLS))
    return by_the_manual


@pytest.fixture
def compose_up(caddy_program, start_server, stack, tmp_path):
    """Like containers, the servers have one port and an address each."""
    version = subprocess.run([caddy_program, "version"], capture_output=True, text=True).stdout
    if int(re.search(r"2\.(\d+)", version)[1]) < 11 or sys.platform != "linux":
        pytest.skip("Compose's proxy is Caddy 2.11 on Linux.")

    def up(trusted: str = "") -> Site:
        site, port, hosts = Site(prefix=""), free_port(), ["127.0.0.2", "127.0.0.3"]
        settings = {"USTOLU_TRUSTED_PROXIES": compose.trusted_by_several()}
        site.servers = [start_server(host=host, port=port, **settings) for host in hosts]
        names = stack.enter_context(dns.resolving_to(hosts))
        ports = {"port": site.port, "upstream": port, "dns": names}
        proxy = compose.proxy(caddy_program, tmp_path, **ports, trusted=trusted, more=CADDY_TELLS)
        stack.enter_context(proxy)
        return site

    return up


@pytest.fixture
def composed(compose_up):
    return compose_up()


@pytest.fixture(params=["nginx", "caddy", pytest.param("composed", marks=pytest.mark.optional)])
def site(request, database):
    return request.getfixturevalue(request.param)


def a_room_on_each(site: Site, device) -> list[Device]:
    """The hosts. That 40 rooms should all go one way is less likely than 1 in 100 million."""
    hosts, makers = {}, set()
    for number in range(40):
        host = device(site)
        made = host.http.post(f"{site.prefix}/rooms", data={"game": "raz-dva", "name": "Máma"})
        host.link = made.headers["location"]
        makers.add(site.server_of(made))
        hosts[site.server_of(host.http.get(host.link))] = host
        if len(hosts) == 2 and number >= 15:
            break
    assert len(makers) == 1, "one address is counted by one server"
    assert len(hosts) == 2
    return [hosts[server] for server in site.servers]


def require_entrances_to_keep_to_one_server_each(site: Site, tablet: Device) -> None:
    """The proxy reads only the link, so no class need stand behind it."""
    used = set()
    for number in range(40):
        link = f"{site.prefix}/k/{number:032x}"
        answers = [tablet.http.get(link), tablet.http.get(f"{link}/tv/live")]
        answers += [tablet.http.post(f"{link}/{form}") for form in ("poll", "join")]
        (server,) = {site.server_of(answer) for answer in answers}
        used.add(server)
        if len(used) == 2 and number >= 5:
            return
    pytest.fail("all classes of one school go to one server")


def test_a_room_keeps_to_one_server_and_goes_on_when_that_is_killed(capfd, site, device):
    first, second = site.servers
    red, neighbour = a_room_on_each(site, device)
    require_entrances_to_keep_to_one_server_each(site, neighbour)
    blue = device(site).visit(red.link)
    blue.join("Pepa")
    for each, server in (red, first), (blue, first), (neighbour, second):
        answers = [each.http.get(f"{each.link}?lang=en", follow_redirects=True), each.get("menu")]
        answers += [each.get("tv"), each.post("poll"), each.post("name", name="Děda")]
        assert {site.server_of(answer) for answer in answers} == {server}
    television = device(site).visit(red.link)
    sockets = [red.do("start").connect(), blue.connect(), television.connect(tv=True)]
    next_door = neighbour.connect()
    sockets[0].send("roll")
    shown = sockets[1].at(2).position

    first.kill()
    for socket in sockets:
        with pytest.raises(ConnectionClosed):
            socket.until(lambda _screen: False)
    next_door.ping()
    # A form is the first to find it dead, and must arrive whole at the other.
    assert blue.act("roll", 1).status_code == 409
    here, there = red.connect(), blue.connect()
    assert here.screen.position == shown
    there.send("roll")
    assert here.at(3).position == there.at(3).position

    first.start()
    until(lambda: site.server_of(red.get("menu")) is first, "the room is back")
    mover = {"red": red, "blue": blue}[here.screen.turn]
    mover.do(mover.look().right_action)
    assert here.at(4).position == there.at(4).position
    assert red.link.rpartition("/")[2] not in "".join(capfd.readouterr()), "the proxy logs no key"


@pytest.mark.optional
@pytest.mark.parametrize("trusted", ["", "10.0.0.0/8,127.0.0.1"])
def test_compose_believes_only_the_proxies_in_its_setting(compose_up, device, trusted):
    site = compose_up(trusted)
    answers = [
        device(site).http.get(
            "/", headers={"X-Forwarded-Proto": "https", "X-Forwarded-For": f"203.0.113.{n}"}
        )
        for n in range(40)
    ]
    assert {"Secure" in answer.headers["set-cookie"] for answer in answers} == {bool(trusted)}
    assert len({site.server_of(answer) for answer in answers}) == (2 if trusted else 1)
