"""A search that gives nothing shows why, to a child who cannot read."""

import pytest
from playwright.sync_api import expect

from tests.support.hunt import hunt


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
    searcher.tap("search")
    drawn = searcher.page.locator(
        f".close-up .lacking:has([href='{picture}']) [href='#crossed-out']"
    )
    expect(drawn).to_be_visible()
    expect(searcher.page.locator(f"symbol{picture}")).to_have_count(1)
