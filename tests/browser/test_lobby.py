"""Choosing the game and its helps, by tapping."""

from playwright.sync_api import expect

MISSING_PICTURES = """() => [...document.querySelectorAll("#room use")]
  .map((use) => use.getAttribute("href"))
  .filter((id) => id.startsWith("#") && !document.querySelector(id))"""
OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)]
  .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent)"""


def test_every_games_title_fits_its_box_on_a_small_phone(phone):
    home = phone()
    home.page.evaluate("document.fonts.ready")
    assert home.page.evaluate(OVERFLOWING, "html, [name=game]") == []


def test_switching_the_game_brings_its_art_to_every_phone_with_no_reload(lobby, phone):
    host, guest = (phone(device) for device in lobby("Máma", "Pepa"))
    for game, title in [("ponozkozrouti", "Ponožkožrouti"), ("raz-dva", "Raz dva")]:
        host.tap(f"game:{game}")
        for each in (host, guest):
            expect(each.page.locator("#lobby h1")).to_have_text(title)
            assert game in each.page.get_attribute("#stage", "data-stage").split()
            assert each.page.evaluate(MISSING_PICTURES) == []
            assert each.page.evaluate(OVERFLOWING, "html") == []
            assert each.loads == 1


def test_the_browsers_tab_is_named_after_the_game_that_was_switched_to(lobby, phone):
    [host] = map(phone, lobby("Máma"))
    host.tap("game:ponozkozrouti")
    expect(host.page).to_have_title("Ponožkožrouti · U stolu")


def test_a_little_ones_age_turns_the_helps_on_and_a_later_one_off_again(lobby, phone):
    devices = lobby("Máma", "Pepa", game="ponozkozrouti")
    host, child = map(phone, devices)
    for age, pressed in ((4, "true"), (8, "false")):
        devices[1].do(f"age:blue:{age}")
        for each in (host, child):
            expect(each.page.locator("#switch-memory-blue")).to_have_attribute(
                "aria-pressed", pressed
            )
        expect(host.page.locator("#switch-memory-red")).to_have_attribute("aria-pressed", "false")


def test_the_menu_shows_the_room_as_it_is_now_and_its_buttons_work(device, lobby, phone):
    host, _pepa = lobby("Máma", "Pepa")
    mine = phone(host)
    device().visit(host.link).join("Žofie")
    mine.at(host.do("start").look().version)
    mine.press("#menu-button")
    mine.tap(mine.page.locator("#leave-green summary"))
    mine.press("#leave-green button")
    assert set(mine.at(2).pieces) == {"red", "blue"}
