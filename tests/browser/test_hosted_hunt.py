"""A hunt as a child meets it: the story, her two gestures, and her phone while she waits."""

import io
import json

from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import Locator, expect

from harness.arrange import arrange
from harness.hunt import Moment, hunt, together
from harness.phone import button_for
from tests.browser.test_sound_and_voice import CZECH, WITH_VOICES
from tests.support.audit import Audit
from tests.support.glimpse import glimpse
from tests.support.keyboard import Keyboard
from tests.support.layout import at_each_size

COLOURS = {
    "red": (229, 83, 61),
    "blue": (63, 143, 224),
    "green": (85, 185, 77),
    "yellow": (255, 201, 51),
}


def later(game: Moment) -> Moment:
    """After the first round, when no story is told."""
    return Moment(replace(game.state, turns=9))


def with_a_voice(phone, device, **options):
    return phone(device, script=WITH_VOICES % json.dumps([CZECH]), **options)


def test_a_childs_first_game_opens_with_the_story_once(lobby, phone, node_tools):
    host, guest = lobby("Máma", "Pepa", game="ponozkozrouti")
    child = with_a_voice(phone, guest.do("age:blue:4"), clock_stopped=True)
    audit = Audit(node_tools)
    page, story = child.page, child.page.locator("#opening")
    page.evaluate("said.length = 0")
    host.do("start")
    expect(story).to_be_visible()
    page.clock.run_for(1000)
    child.ready()
    child.touch(100, 300)
    page.clock.run_for(17_000)
    page.clock.resume()
    expect(story).to_have_count(0)
    told = page.evaluate("said")
    assert told[0] == "Jejda! Příšerky rozházely všechny ponožky."
    assert told[4] == "Kdo má první tři páry, vyhrává!"
    assert child.sent == []

    child.open(child.origin + guest.link)
    child.at(host.do("abandon", "start").look().version)
    child.ready()
    expect(story).to_have_count(0)

    tv = phone(path=f"{host.link}/tv")
    tv.connected()
    expect(tv.page.locator("#opening")).to_be_visible()
    audit("the story", tv.page)
    assert audit.faults == []
    tv.page.keyboard.press("Escape")
    expect(tv.page.locator("#opening")).to_have_count(0)


def test_the_story_shows_the_childs_own_elf_and_only_this_games_rules(lobby, phone):
    host, guest = lobby("Máma", "Pepa", game="ponozkozrouti")
    host.do("age:blue:7", "option:gentle:on", "option:together:easy", "start")
    page = phone(guest, clock_stopped=True).page
    expect(page.locator("#opening figure")).to_have_count(4)
    expect(page.locator("#opening [data-only=team]")).to_have_count(1)
    expect(page.locator("#opening [href='#cheering-blue']")).to_have_count(1)
    for _size in at_each_size(page):
        for part in ("figure:not([hidden]) > svg", "figure:not([hidden]) figcaption", "button"):
            expect(page.locator(f"#opening {part}")).to_be_in_viewport(ratio=0.99)


def test_where_no_child_is_known_a_tap_goes_through_the_story(lobby, phone):
    host, _guest = lobby("Máma", "Pepa", game="ponozkozrouti")
    mother = phone(host)
    host.do("start")
    expect(mother.page.locator("#opening")).to_be_visible()
    arrange(host, hunt().state)
    mother.at(host.look().version)
    mother.press(button_for("move:b2"))
    expect(mother.page.locator("#opening")).to_have_count(0)
    expect(mother.button("search")).to_be_visible()


def test_a_house_that_has_played_is_not_told_the_story(house, phone):
    host, _guest = house(games=1)
    child = phone(host.do("age:red:5", "start"))
    expect(child.page.locator("[role=gridcell]")).to_have_count(36)
    expect(child.page.locator("#opening")).to_have_count(0)


def test_a_monster_is_pulled_up_and_the_socks_are_drawn_by_key(table, phone, node_tools):
    game = later(hunt().helped(hands=("red",)).lay(b2="red:trunk"))
    red, _blue = table(game.to_roll().roll("violet").do("move:b1"))
    child, audit = phone(red), Audit(node_tools)
    version, mouse = red.look().version, child.page.mouse
    child.ready()
    audit("lifting", child.page)
    x, y = child.middle_of(child.button("lift"))
    mouse.move(x, y)
    mouse.down()
    mouse.move(x, y - 120, steps=3)
    assert child.sent == []
    mouse.up()
    child.at(version + 1)

    arrange(red, game.do("move:b2", "search").state)
    child.at(red.look().version)
    keys = Keyboard(child)
    for _sock in range(2):
        child.ready()
        assert keys.is_on("#draw")
        keys.take("draw")
    assert (child.sent, child.look().turn) == (["lift", "draw", "draw"], "blue")
    assert audit.faults == []


def test_a_waiting_child_is_shown_and_told_her_colour(table, phone):
    red, _blue, green = table(later(hunt(players=3).lay(b2="green:trunk").do("move:b2")))
    child, searcher = with_a_voice(phone, green.do("age:green:4")), phone(red)
    expect(child.page.locator(".lookout [href='#wanted-green']")).to_have_count(1)
    with glimpse(searcher, ".prompt p", "truhla") as told:
        searcher.tap("search")
    assert "Zelená truhla. Ty hledáš červenou!" in told
    expect(child.page.locator("[data-cell=b2][data-yours]")).to_be_visible()
    child.at(red.look().version)
    child.ready()
    yours = "Zelená! Ta je tvoje. Pamatuj si kde."
    expect(child.page.locator(".prompt p")).to_have_text(yours)
    expect(child.page.locator(".lookout [href='#tile-green-trunk']")).to_have_count(1)
    assert child.page.evaluate("said").count(yours) == 1
    assert not searcher.look().has("[data-yours]")


def share(part: Locator, like) -> float:
    """How much of it is painted in a colour that `like` accepts."""
    picture = Image.open(io.BytesIO(part.screenshot())).convert("RGB")
    area = picture.width * picture.height
    return sum(count for count, colour in picture.getcolors(area) if like(colour)) / area


def test_a_remembered_tile_has_its_true_colour_and_cannot_pass_for_one_face_up(table, phone):
    cells = dict(zip(COLOURS, ("b2", "c2", "d2", "e2"), strict=True))
    game = hunt().lay(b5="red:trunk", **{cell: f"{c}:wardrobe" for c, cell in cells.items()})
    state = replace(game.to_roll("blue").state, seen={"red": (*cells.values(),)}, face_up=("b5",))
    page = phone(table(Moment(state))[0], painted=True).page
    for colour, cell in cells.items():
        assert share(page.locator(f"[data-cell={cell}]"), COLOURS[colour].__eq__) > 0.05, colour
    remembered, face_up = (page.locator(f"[data-cell={c}] .face use") for c in ("b2", "b5"))
    assert remembered.bounding_box()["width"] < 0.75 * face_up.bounding_box()["width"]


def is_violet(colour: tuple[int, int, int]) -> bool:
    red, green, blue = colour
    return green < red < blue - 20


def test_a_gift_is_round_and_light_beside_a_sock_from_a_dark_lair(table, phone):
    red, _blue = table(together(red="b1", blue="c1").hoard(violet=("stripes",)).do("move:b1"))
    giver = phone(red, painted=True)
    giver.ready()
    giver.page.keyboard.press("Escape")
    give, take = giver.button("give:blue:stripes"), giver.button("take:stripes")
    expect(give).to_have_css("border-radius", "50%")
    expect(take).not_to_have_css("border-radius", "50%")
    assert share(give, is_violet) < 0.03
    assert share(take, is_violet) > 0.1
