"""A bot, a player who vanishes, the code and the TV, as a family meets them."""

from playwright.sync_api import expect

from app.live.presence import AWAY_AFTER
from harness.arrange import arrange
from harness.hunt import hunt
from harness.hurry import hurry
from harness.phone import Phone
from harness.race import race
from harness.waiting import PATIENCE


def type_the_code(newcomer: Phone, shown_on: Phone) -> None:
    code = shown_on.page.locator("[data-code]").first.get_attribute("data-code")
    newcomer.page.fill("#code", f" {code[:3].lower()} {code[3:]}")
    newcomer.tap(newcomer.page.locator("#enter button"))


def test_an_age_starts_a_game_against_a_bot_which_plays_it_to_the_end(phone, device):
    child = phone()
    child.tap(child.page.locator("#robot-raz-dva summary"))
    child.tap(child.page.locator('#robot-raz-dva [name=age][value="7"]'))
    child.connected()
    hurry(child.page)
    assert child.look().status == "playing"
    expect(child.page.locator("#room [data-bot]")).to_contain_text("Bip")

    onlooker = device().visit(child.page.url.removeprefix(child.origin))
    version = onlooker.look().version + 1
    arrange(onlooker, race(blue=38).state)
    while (screen := child.at(version)).status == "playing":
        child.tap(screen.right_action)
        child.shows(f'#room:not([data-version="{version}"]):not([data-turn=blue])')
        version = child.look().version
    expect(child.button("rematch")).to_be_visible()


def test_a_player_vanishes_is_covered_and_returns(table, phone):
    """The one test that waits for somebody to be away."""
    childs_turn = race().stay()
    devices = table(childs_turn)
    mother, child = map(phone, devices)
    link = child.page.url
    child.page.goto("about:blank")
    cover = mother.page.locator('#calls [value="cover:blue"]')
    cover.wait_for(timeout=(AWAY_AFTER + PATIENCE) * 1000)
    mother.tap(cover)
    expect(mother.button("roll")).to_be_visible()
    expect(mother.page.locator("#room [data-covered]")).to_contain_text("Pepa")

    child.open(link)
    expect(mother.page.locator("#room [data-covered], #room [data-away]")).to_have_count(0)
    arrange(devices[0], childs_turn.state)
    version = child.at(devices[0].look().version).version
    child.tap("roll")
    assert len(mother.at(version + 1).dice) == 3
    assert child.sent == ["roll"]


def test_grandmother_joins_by_the_code(lobby, phone):
    [host], granny = map(phone, lobby("Máma")), phone()
    type_the_code(granny, host)
    granny.connected()
    granny.page.locator("form[action$=join] [name=name]").fill("Babička")
    granny.page.keyboard.press("Enter")
    expect(host.page.locator("#room")).to_contain_text("Babička")


def test_at_a_house_she_waits_at_the_door_until_somebody_lets_her_in(house, phone):
    host, granny = phone(house()[0]), phone()
    type_the_code(granny, host)
    expect(granny.page.locator("#knocking")).to_be_visible()
    host.tap(host.page.locator("#calls [value^=allow]"))
    granny.connected()
    assert granny.page.url == host.page.url


def test_the_tv_shows_that_somebody_peeks_but_not_what_even_with_their_cookie(table, phone):
    red, _blue = table(hunt().lay(b1="green:trunk").awake())
    peeker, tv = phone(red), phone(red, path="/tv", size=(1920, 1080))
    version = peeker.look().version + 1
    peeker.choose("peek")
    peeker.tap("peek:b1")
    assert peeker.at(version).tiles == {"b1": "green:trunk"}
    seen = tv.at(version)
    assert (seen.tiles, "green-trunk" in seen.html) == ({}, False)
    expect(tv.page.locator("button:visible")).to_have_id("tv-sound")
    assert tv.layout_faults() == []
