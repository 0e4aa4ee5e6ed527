"""Switching between the games, and a little one's helps."""

from harness.device import Device
from harness.screen import Screen


def pressed(device: Device) -> set[str]:
    """A picture that is chosen carries its own action, and a switch that is on carries `off`."""
    return set(device.look().values("#room [aria-pressed=true]", "value"))


def test_the_home_page_offers_both_games(device):
    home = Screen(device().http.get("/").text)
    assert home.values("button[name=game]", "value") == ["raz-dva", "ponozkozrouti"]


def test_the_host_switches_the_game_and_everybody_keeps_their_seat(device, lobby):
    [host] = lobby("Máma")
    guest = device().visit(host.link)
    guest.join("Pepa", colour="yellow")
    socket = guest.connect()
    assert "game:ponozkozrouti" in host.look().actions
    host.do("game:ponozkozrouti")
    screen = socket.until(lambda screen: screen.text("h1") == "Ponožkožrouti")
    assert "Pepa" in screen.text("#place-yellow[data-mine]")
    pieces = host.do("start").look().pieces
    assert (pieces["red"], pieces["yellow"], pieces["violet"]) == ("c3", "c4", "a1")


def test_a_guest_cannot_switch_the_game_and_nobody_can_once_it_has_begun(lobby):
    host, guest = lobby("Máma", "Pepa")
    assert "game:ponozkozrouti" not in guest.look().actions
    assert guest.act("game:ponozkozrouti").status_code == 403
    assert host.do("start").act("game:ponozkozrouti").status_code == 422
    assert host.look().pieces == {"red": "0", "blue": "0"}


def test_a_games_options_wait_while_the_other_game_is_played(lobby):
    host, _guest = lobby("Máma", "Pepa")
    host.do("option:loop:kind", "game:ponozkozrouti", "option:swap:on", "start", "abandon")
    assert "option:loop:kind" in pressed(host.do("game:raz-dva"))
    assert "option:swap:off" in pressed(host.do("game:ponozkozrouti"))


def options_of(device: Device) -> set[str]:
    return {action for action in pressed(device) if not action.startswith("age:")}


def test_a_little_one_gets_the_helps_of_either_game_and_the_others_do_not(lobby):
    host, child = lobby("Máma", "Pepa")
    child.do("age:blue:2")
    helps = {"option:loop:short", "option:counting:auto:blue", "option:counting:tap:red"}
    assert helps <= pressed(host)
    helps = {"option:safe:off:blue", "option:memory:off:blue", "option:monsters:auto:blue"}
    usual = {"option:together:off", "game:ponozkozrouti", "option:tokens:any"}
    usual |= {"option:monsters:tap:red", "option:hands:off:blue"}
    assert options_of(host.do("game:ponozkozrouti")) == usual | helps
    assert options_of(host.do("age:blue:8")) == usual | {"option:monsters:tap:blue"}


def test_the_little_ones_memory_is_in_force_in_the_game(lobby):
    red, blue = lobby("Máma", "Pepa", game="ponozkozrouti")
    red.do("age:blue:5", "option:monsters:tap:blue", "option:hands:off:blue")
    red.do("option:drawers:on", "start")
    first, second = (red, blue) if red.look().turn == "red" else (blue, red)
    first.do("move:c2", "search")
    second.do("roll")
    assert (list(red.look().tiles), list(blue.look().tiles)) == ([], ["c2"])


def test_an_age_is_for_the_seats_holder_and_whoever_leads(device, lobby):
    host, guest = lobby("Máma", "Pepa")
    assert guest.act("age:red:5").status_code == 403
    assert device().visit(host.link).act("age:blue:5").status_code == 403
    assert {"option:loop:short"} <= pressed(host.do("age:blue:5"))
