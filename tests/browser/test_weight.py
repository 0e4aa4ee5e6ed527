"""What a visit costs, counted on the wire with headers and the socket."""

import json

import pytest

from tests.support.house import house_after
from tests.support.phone import Phone


@pytest.mark.parametrize("game", ["raz-dva", "ponozkozrouti", "a complete house"])
def test_a_first_visit_is_under_250_kb_and_a_second_under_30(device, chromium, wifi, stack, game):
    host = device()
    if "house" in game:
        made = host.upload(json.dumps(house_after(12)).encode())
        host.visit(made.headers["location"]).join("Máma")
    else:
        host.open_room("Žofie", game)
    for name in ("Pepa", "Anička", "Děda"):
        device().visit(host.link).join(name)
    host.do("start")
    visitor, costs = Phone(chromium, wifi.port), []
    stack.callback(visitor.context.close)
    for _visit in range(2):
        visitor.page.goto("about:blank")
        before = wifi.downloaded
        visitor.take_over(host)
        visitor.page.wait_for_load_state("networkidle")
        costs.append(wifi.downloaded - before)
    print(f"{game}: {costs} bytes")
    assert 50_000 < costs[0] <= 250_000
    assert costs[1] <= 30_000
