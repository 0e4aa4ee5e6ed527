"""Playing through nginx and Caddy: with TLS under a path, and where websockets are blocked."""

from harness.nginx import Nginx
from harness.phone import HOST
from harness.ports import LOOPBACK, free_port
from tests.support.caddy import Caddy

# In the page, since an answer that the test is slow to give does not count as hasty.
ANSWER_POLLS_AT_ONCE = """() => {
  window.asked = [];
  const ask = fetch;
  window.fetch = async (address, options) => {
    if (!address.includes("/poll?")) return ask(address, options);
    asked.push(performance.now());
    return new Response(null, { status: 204 });
  };
}"""


def open_and_join(host, guest, home):
    """Gives the link that the lobby showed."""
    host.page.goto(home)
    host.tap(host.page.locator("#once-raz-dva"))
    link = host.page.locator("#room input[readonly]").first.input_value()
    guest.page.goto(link)
    guest.tap(guest.page.locator("#join-blue"))
    host.page.wait_for_selector("#start:enabled")
    host.page.wait_for_load_state()
    return link


def play(phones, moves):
    phones["red"].tap("start")
    for version in range(1, moves + 1):
        screens = {colour: phone.at(version) for colour, phone in phones.items()}
        assert screens["red"].position == screens["blue"].position
        turn = screens["red"].turn
        phones[turn].tap(screens[turn].right_action)


def test_behind_tls_and_a_path_prefix(nginx_program, start_server, phone, stack, tmp_path):
    port = free_port()
    public = f"https://{HOST}:{port}/hry/"
    server = start_server(USTOLU_PUBLIC_URL=public, USTOLU_TRUSTED_PROXIES=LOOPBACK)
    stack.enter_context(Nginx(nginx_program, tmp_path, port, server.port, tls=True))
    red, blue = (phone(server=server, path=None) for _seat in range(2))
    sockets = []
    for each in (red, blue):
        each.page.on("websocket", lambda socket: sockets.append(socket.url))

    assert open_and_join(red, blue, public).startswith(f"{public}r/")
    play({"red": red, "blue": blue}, moves=6)
    assert red.sent
    assert all(url.startswith(f"wss://{HOST}:{port}/hry/r/") for url in sockets)
    assert {cookie["secure"] for cookie in red.context.cookies()} == {True}


def test_where_websockets_are_blocked_the_page_polls(
    nginx_program, start_server, phone, stack, tmp_path
):
    port = free_port()
    public = f"http://{HOST}:{port}/hry/"
    server = start_server(USTOLU_PUBLIC_URL=public)
    stack.enter_context(Nginx(nginx_program, tmp_path, port, server.port, sockets=False))
    red, blue = (phone(server=server, path=None) for _seat in range(2))
    red.may_lose_connection = blue.may_lose_connection = True

    open_and_join(red, blue, public)
    loads = red.loads + blue.loads
    play({"red": red, "blue": blue}, moves=6)
    assert (red.sent, red.loads + blue.loads) == ([], loads)


def test_polls_need_no_header_and_back_off(caddy_program, start_server, phone, stack, tmp_path):
    port = free_port()
    public = f"http://{HOST}:{port}/hry/"
    server = start_server(USTOLU_PUBLIC_URL=public)
    meddling = "encode gzip\nrequest_header -Upgrade"
    stack.enter_context(Caddy(caddy_program, tmp_path, port, server.port, more=meddling))
    child = phone(server=server, path=None)
    page, child.may_lose_connection = child.page, True
    page.goto(public)
    page.click("#other-ways > summary")
    with page.expect_response(lambda answer: "/poll" in answer.url and answer.status == 204):
        page.click("#once-raz-dva")

    page.evaluate(ANSWER_POLLS_AT_ONCE)
    asked = child.until("asked.length >= 8 && asked")
    assert asked[7] - asked[6] > 700
