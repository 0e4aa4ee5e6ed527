"""What can be compressed is, once, and only for a browser that asks."""

import pytest

from app.web.rendering import assets

SCRIPT = max((p for p in assets.files() if p.endswith(".js")), key=lambda p: len(assets.files()[p]))


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_pages_and_scripts_come_as_the_browser_asks(device, encoding):
    http, asks = device().http, {"accept-encoding": encoding}
    page = http.get("/", headers=asks)
    script = http.get(f"/static/{assets.release()}/{SCRIPT}", headers=asks)
    assert "</html>" in page.text
    assert script.content == assets.files()[SCRIPT]
    for answer in (page, script):
        assert answer.headers.get("content-encoding", "identity") == encoding
    assert script.headers["vary"].lower() == "accept-encoding"


def test_a_browser_keeps_a_houses_art_only_under_its_present_name(house):
    host, _guest = house(games=3)
    (address,) = host.look().values("#stage script", "src")
    art = host.http.get(address)
    assert "room-rainbow" in art.text
    assert art.headers["cache-control"] == "private, max-age=31536000, immutable"
    outdated = host.do("start").http.get(address)
    assert (outdated.text, outdated.headers["cache-control"]) == ("", "no-store")


def test_a_browser_without_scripts_is_led_to_a_page_that_holds_the_art(house):
    host, _guest = house()
    assert 'content="0; url=?whole"></noscript>' in host.look().html
    whole = host.http.get(f"{host.link}?whole").text
    assert 'id="player-red"' in whole
    assert "?whole" not in whole
