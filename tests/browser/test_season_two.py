"""The second season's rules on a small phone, whose page was opened before the game had them."""

from msgspec.structs import replace

from harness.arrange import arrange
from harness.hunt import hunt
from tests.support.layout import faults

ALL_DOORS_OPEN = 24
NEEDED = [".floor > div:not(:has(button))", ".drum", ".pegged .wanted"]
NOTE_WHAT_COMES = """() => {
  window.came = new Set();
  new MutationObserver((changes) => changes.forEach(({ addedNodes }) =>
    addedNodes.forEach((node) => came.add(node.getAttribute?.("class"))))
  ).observe(document.getElementById("room"), {subtree: true, childList: true});
}"""


def test_a_wash_a_crawl_and_a_trade_in_one_turn(house, phone):
    host, _guest = house(ALL_DOORS_OPEN, seasons=2)
    mover = phone(host)
    game = hunt("washer", "tunnels", "line", violet="c2").awake()
    state = replace(game.state, drum=("dots",), line=("hearts", "dots", "stars"))
    arrange(host.do("start"), state)
    version = host.look().version
    mover.at(version)
    mover.page.wait_for_selector("[value=wash][data-hinted]")
    mover.page.evaluate(NOTE_WHAT_COMES)
    mover.tap("wash")
    assert mover.at(version + 1).pieces["red"] == "d3"
    mover.tap("move:b6")
    assert mover.at(version + 2).pieces["red"] == "b6"
    mover.page.wait_for_selector(".trade[data-hinted]")
    mover.page.keyboard.press("Escape")
    assert faults(mover.page, NEEDED) == []
    mover.tap("hang:stripes")
    assert mover.at(version + 3).has(".pegged [href='#sock-stripes']")
    assert {"bubble", "molehill", "flying"} <= set(mover.page.evaluate("[...came]"))
