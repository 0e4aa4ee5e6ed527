"""A search that gives nothing shows why, to a child who cannot read."""

import pytest
from playwright.sync_api import expect

from harness.hunt import hunt
from tests.support.glimpse import glimpse


@pytest.mark.parametrize(
    ("tile", "tokens", "picture"),
    [
        ("blue:trunk", ("trunk",), "#colour-red"),
        ("red:trunk", (), "#no-tokens"),
        ("red:trunk", ("basket",), "#token-trunk"),
    ],
)
def test_what_the_search_lacked_is_crossed_out_beside_the_tile(table, phone, tile, tokens, picture):
    red, _blue = table(hunt().lay(b2=tile).give("red", tokens=tokens).do("move:b2"))
    searcher = phone(red)
    crossed_out = f".close-up .lacking:has([href='{picture}']) [href='#crossed-out']"
    with glimpse(searcher, crossed_out):
        searcher.tap("search")
    expect(searcher.page.locator(f"symbol{picture}")).to_have_count(1)


def test_a_tile_that_has_paid_shows_that_its_socks_are_gone(table, phone):
    game = hunt("drawers", tokens="any").lay(b2="red:trunk").do("move:b2")
    red, _blue = table(game.draw("search", "dots", "stars").awake().do("pass", "move:b2"))
    searcher = phone(red)
    with glimpse(searcher, ".close-up .lacking:has([href='#no-socks'])"):
        searcher.tap("search")
    expect(searcher.page.locator("symbol#no-socks")).to_have_count(1)
