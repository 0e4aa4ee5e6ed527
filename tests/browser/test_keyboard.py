"""Both games with no finger and no eyes: keys, focus and the live region."""

from playwright.sync_api import expect

from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.hunt import ROOM_RULES, TWO_PAIRS, hunt
from harness.hurry import hurry
from harness.race import race
from tests.support.keyboard import Keyboard

CHILD = ("red",)


def put(keys: Keyboard, device, moment) -> None:
    arrange(device, moment.state)
    keys.phone.at(device.look().version)
    keys.phone.ready()
    keys.check_focus()


def test_a_race_is_played_from_the_lobby_to_the_finish(lobby, phone):
    host, guest = lobby("Máma", "Pepa")
    keys = Keyboard(phone(host.do("age:red:18", "age:blue:18"), language="en"))
    hurry(keys.page)
    keys.take("start")
    assert keys.is_on("#roll")
    keys.take("roll")
    keys.phone.at(guest.do("roll").look().version)
    keys.phone.ready()
    keys.check_focus()

    put(keys, host, race(tap=CHILD).roll(1, "-", 1))
    expect(keys.focus).to_have_accessible_name("1 − 1")
    keys.heard()
    keys.take("answer:1")
    assert keys.heard() == ["Let's count it together.", "1 minus 1. Count the dots!"]
    keys.take("answer:2")
    assert keys.heard()[-2:] == ["1 − 1 = 0", "Tap the one that glows."]
    keys.take("answer:0")

    put(keys, host, race(tap=CHILD).roll(2, "-", 1).answer(1))
    keys.take("roll")
    keys.take(keys.phone.look().right_action)
    put(keys, host, race(tap=CHILD).roll(1, "+", 1).answer(2))
    keys.take("roll")
    put(keys, host, race(red=38, tap=CHILD).roll(2, "+", 1))
    keys.take("answer:3")
    expect(keys.focus).to_have_text("Máma wins!")
    keys.take("rematch")
    expect(keys.focus).to_have_text("We can play!")


def test_a_hunt_is_played_through_every_step_to_an_open_door(house, phone, stay):
    host, guest = house(games=11)
    stay(guest)
    keys = Keyboard(phone(host.do("start"), language="en"))
    hurry(keys.page)
    game = hunt(*ROOM_RULES[:3], "swap", blue="b1").lay(c3="red:trunk")
    put(keys, host, game.to_roll())
    keys.take("roll")
    put(keys, host, game.to_roll().roll("any"))
    keys.take("monster:pink")
    keys.take("move:f5")
    for actions in (["peek:a2", "done"], ["swap:b1:a2"], ["move:a3"]):
        put(keys, host, game.awake())
        for action in actions:
            keys.take(action)
    put(keys, host, game.to_roll().roll("violet").creep("a2", wakes=False))
    for action in ("cookie", "pass", "move:c3", "search"):
        keys.take(action)
    keys.phone.at(guest.do("roll").look().version)
    keys.phone.ready()
    keys.check_focus()

    put(keys, host, game.give("red", pairs=TWO_PAIRS).awake())
    for action in ("steal:blue:stripes", "move:a2", "take:stripes", "stick", "ask:stick"):
        keys.take(action)
    guest.do("hand:blue")
    keys.take("hand:red")
    guest.do("hand:blue")
    keys.heard()
    keys.take("hand:red")
    [told] = keys.heard()
    assert told.endswith("Twice a game, you may shine under the tiles around you.")
    keys.take("finale")
    keys.take("rematch")


def test_the_floor_is_one_tab_stop_whose_cells_say_what_is_on_them_also_off_turn(table, phone):
    red, blue = table(hunt().hoard(teal=("dots",)))
    keys = Keyboard(phone(blue, language="en"))
    keys.walk_to("c3")
    for pressed, said in [
        (["Enter", "Space"], "c3, Máma, face down"),
        (["Home", "ArrowLeft"], "a3, face down"),
        (["End", "ArrowRight"], "f3, face down"),
        (["Control+End", "ArrowDown"], "f6, Pink monster, Empty lair"),
        (["Home"], "a6, Teal monster, Lair: dots"),
        (["Control+Home", "ArrowUp", "ArrowDown", "ArrowRight"], "b2, face down"),
    ]:
        keys.press(*pressed)
        expect(keys.focus).to_have_accessible_name(said)
    cell = keys.focus.element_handle()
    keys.phone.at(red.do("move:b2").look().version)
    expect(keys.focus).to_have_accessible_name("b2, Máma, face down")
    assert cell.evaluate("cell => cell === document.activeElement")
    keys.press("Tab")
    assert keys.is_on("#menu-button")
    assert keys.phone.sent == []


def test_only_the_peeking_player_is_told_the_tile_and_on_a_shared_phone_only_uncovered(
    lobby, phone
):
    host, guest = lobby("Máma", "Pepa", game="ponozkozrouti")
    host.join("Žofie")
    arrange(host.do("start"), hunt(players=3).lay(b1="green:trunk").awake().state)
    peeker, other = (Keyboard(phone(each, language="en")) for each in (host, guest))
    peeker.take("peek:b1")
    assert "trunk" not in str(peeker.heard()) + peeker.page.locator(".board").aria_snapshot()
    peeker.press("Enter")
    assert peeker.heard() == ["b1: trunk, green.", "Only you can see this tile."]
    assert peeker.is_on("[value=done]")
    other.phone.at(host.look().version)
    other.phone.ready()
    assert other.heard() == ["Máma peeks under a tile.", "b1"]
    assert "trunk" not in other.page.locator(".board").aria_snapshot()


def test_a_key_that_is_held_down_or_pressed_twice_makes_one_move(table, phone):
    red, _blue = table(hunt())
    keys = Keyboard(phone(red, clock_stopped=True))
    version = red.look().version
    keys.walk_to("b2")
    keys.press("Space")
    keys.page.keyboard.down("Enter")
    keys.page.clock.resume()
    keys.phone.at(version + 1)
    keys.phone.ready()
    keys.page.keyboard.down("Enter")
    keys.page.keyboard.up("Enter")
    keys.take("back")
    assert keys.phone.sent == ["move:b2", "back"]


def test_a_call_is_told_once_and_its_answer_gives_the_focus_back(house, device, phone):
    host, _guest = house()
    arrange(host.do("start"), about_to_win())
    keys = Keyboard(phone(host, language="en"))
    device().visit(host.link).do("claim:1")
    keys.page.wait_for_selector("#calls .call")
    keys.page.evaluate("dispatchEvent(new Event('online'))")
    keys.tab_to("#calls [value^=deny]")
    keys.phone.at(host.do(LAST_TAP).look().version)
    keys.press("Enter")
    keys.page.wait_for_selector("#calls .call", state="detached")
    keys.check_focus()
    assert keys.heard().count("Is Máma moving to another device?") == 1
