"""One careless selector anywhere can make a phone restyle the whole page after every move."""

from benchmarks.phone import traced
from harness.race import race
from tests.support.thrift import bring_the_sprites_back

MOST_AT_ONCE = 600
"""A whole page has well over a thousand elements, with those that its figures are drawn from."""


def test_a_watched_move_restyles_only_a_part_of_the_page(table, phone, chromium):
    mover, watcher = table(race(tap=("red",)))
    page = phone(watcher)
    bring_the_sprites_back(page.page)
    page.ready()
    with traced(chromium) as stretches:
        page.page.evaluate('console.timeStamp("from")')
        page.at(mover.do("roll").look().version)
        page.ready()
        page.page.evaluate('document.body.offsetTop, console.timeStamp("move")')
    (move,) = stretches
    counts = [each["args"].get("elementCount", 0) for each in move.all("UpdateLayoutTree")]
    assert 0 < max(counts) < MOST_AT_ONCE
