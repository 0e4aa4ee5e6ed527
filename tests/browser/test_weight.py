"""What a visit costs, counted on the wire with headers and the socket."""

import pytest

from app.games.ponozkozrouti.campaign.progress import ALL_ROOMS
from harness.device import Device
from harness.phone import Phone
from tests.support.keepsakes import furnish
from tests.support.two_seasons import file_with


@pytest.fixture
def visits(request, device, chromium, wifi, stack):
    """The bytes of a host's first and second visit, once three others have joined."""

    def weigh(
        host: Device, *actions: str, keepsakes: int = 0, most_requests: int = 20
    ) -> list[int]:
        guests = [device().visit(host.link) for _guest in range(3)]
        for guest, name in zip(guests, ("Pepa", "Anička", "Děda"), strict=True):
            guest.join(name)
        if keepsakes:
            furnish(host, keepsakes)
        host.do(*actions)
        visitor, costs, requests = Phone(chromium, wifi.port), [], []
        stack.callback(visitor.context.close)
        # A page that finds the server slow would ask it twice.
        visitor.stop_the_clock()
        for _visit in range(2):
            visitor.page.goto("about:blank")
            # A guest who went away during the visit would cost it another message.
            for guest in guests:
                guest.post("poll")
            before, asked = wifi.downloaded, len(wifi.requests)
            visitor.take_over(host)
            visitor.page.wait_for_load_state("networkidle")
            costs.append(wifi.downloaded - before)
            requests.append(len(wifi.requests) - asked)
            assert visitor.page.locator("#stage #player-red").count() == 1
        print(f"{request.node.callspec.id}: {costs} bytes, {requests} requests")
        assert requests[0] <= most_requests
        return costs

    return weigh


@pytest.mark.parametrize("game", ["raz-dva", "ponozkozrouti"])
def test_a_first_visit_is_under_250_kb_and_a_second_under_30(device, visits, game):
    host = device()
    host.open_room("Žofie", game)
    first, second = visits(host, "start")
    assert 50_000 < first <= 250_000
    assert second <= 30_000


@pytest.mark.parametrize(
    "actions",
    [(*(f"option:{rule}:on" for rule in ALL_ROOMS), "start"), ()],
    ids=["in play with every rule", "in the lobby"],
)
def test_a_house_with_everything_open_is_under_300_kb_and_then_under_30(device, visits, actions):
    host = device()
    host.visit(host.upload(file_with(25)).headers["location"]).join("Máma")
    first, second = visits(host, *actions, keepsakes=40, most_requests=26)
    assert 50_000 < first <= 300_000
    assert second <= 30_000
