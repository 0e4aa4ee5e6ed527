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
