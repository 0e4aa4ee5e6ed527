"""Both games in WebKit and Firefox. Some faults of drawing show only in the pixels."""

import math

from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.hunt import hunt
from harness.race import race
from harness.waiting import until

WOOL = {
    "stripes": (0xE8, 0x40, 0x2F),
    "dots": (0xFF, 0xCF, 0x33),
    "stars": (0x3D, 0x55, 0xC8),
    "hearts": (0xFF, 0xB3, 0xD4),
    "zigzag": (0x2F, 0xA8, 0x4F),
}
SOCKS = 'use[href^="#sock-"]'
WHERE_SOCKS_ARE = f"""return [...document.querySelectorAll('#room {SOCKS}')].map((sock) => {{
  const {{ left, top, right, bottom }} = sock.ownerSVGElement.getBoundingClientRect();
  return [sock.getAttribute("href").replace("#sock-", ""), [left, top, right, bottom]];
}})"""
UNDERLINED = """return [...document.querySelectorAll("#room *")]
  .filter((part) => getComputedStyle(part).textDecorationLine === "underline")
  .map((part) => part.textContent.trim())"""
NOTE_ART_THAT_IS_THERE_TWICE = """window.twice = [];
new MutationObserver(() => {
  const ids = [...document.querySelectorAll("svg [id]")].map(({ id }) => id);
  twice.push(...ids.filter((id, index) => ids.indexOf(id) !== index));
}).observe(document.body, { childList: true, subtree: true });"""


def socks_with_their_patterns(window):
    """The kinds of which a sock on the screen shows the colour of its wool."""
    screen = window.screenshot()

    def share(colour, box):
        sock = screen.crop(box)
        pixels = sock.width * sock.height
        return sum(n for n, seen in sock.getcolors(pixels) if math.dist(seen, colour) < 24) / pixels

    drawn = [(kind, box) for kind, box in window.run(WHERE_SOCKS_ARE) if box[2] - box[0] > 8]
    return {kind for kind, box in drawn if kind in WOOL and share(WOOL[kind], box) > 0.03}


def play(page, *actions):
    for action in actions:
        version = page.look().version
        page.tap(action)
        page.at(version + 1)


def hunt_with_every_sock(page, host, *rules):
    moment = hunt(*rules, red="b1").give("red", odd=("stripes", "dots", "stars"))
    arrange(host.do("start"), moment.give("blue", odd=("hearts", "zigzag")).state)
    # The socket learns of an arranged position with the next move.
    page.at(host.do("move:c1").look().version)
    play(page, "pass")
    page.ready()
    until(lambda: socks_with_their_patterns(page) == set(WOOL), "every sock has its pattern")


def test_socks_keep_their_patterns_when_a_door_opens(house, window, stay):
    red, blue = house(games=2)
    stay(blue)
    arrange(red.do("start"), about_to_win())
    page = window(red)
    play(page, LAST_TAP, "stick", "ask:stick")
    for _rite in ("the sticker", "the door"):
        blue.do("hand:blue")
        play(page, "hand:red")
    assert page.look().progress == (6, 1)
    play(page, "rematch")
    hunt_with_every_sock(page, red, "rainbow")


def test_ones_name_is_underlined_in_a_race_and_socks_have_their_patterns_after_it(
    lobby, window, stay
):
    red, blue = lobby("Máma", "Pepa", game="ponozkozrouti")
    stay(blue)
    page = window(red, motion=True)
    page.run(NOTE_ART_THAT_IS_THERE_TWICE)
    page.at(red.do("game:raz-dva").look().version)
    arrange(red.do("start"), race(tap=("red",)).state)
    page.at(red.do("roll").look().version)
    while page.look().turn == "red":
        play(page, page.look().right_action)
    assert page.look().position == red.look().position
    assert page.run(UNDERLINED) == ["Máma"]
    page.at(red.do("abandon", "game:ponozkozrouti").look().version)
    hunt_with_every_sock(page, red)
    assert page.run("return twice") == [], "WebKit loses a pattern whose id has had a twin"
