"""Going and coming back, at a real table. The rules themselves are tested in tests/rooms."""

from harness.race import race
from tests.support.absence import everybody_leaves


def test_a_child_plays_on_while_the_hosts_phone_sleeps_and_the_host_gets_the_seat_back(
    start_server, table
):
    server = start_server()
    host, child = table(race(red=3), server)
    assert child.act("cover:red").status_code == 403
    everybody_leaves(server)

    line = child.connect()
    assert line.screen.values("#room [data-away]", "data-colour") == ["red"]
    assert line.screen.values("#calls button", "value") == ["cover:red", "borrow:red"]
    assert child.act("remove:red").status_code == 403
    line.send("borrow:red")
    assert line.until(lambda screen: screen.has("[data-lent]")).actions == ["roll"]
    line.send("cover:red")
    line.until(lambda screen: screen.turn == "blue" and screen.has("[data-covered]"))

    host.connect()
    line.until(lambda screen: not screen.has("[data-covered], [data-away]"))
    assert child.act("cover:red").status_code == 403
