"""The tap that other tests rely on is made again only if the page has changed under it."""

from urllib.parse import quote

import pytest
from playwright.sync_api import Error

PAGE = """<style>
  button, i { position: absolute; top: 0; width: 50px; height: 50px } #other { top: 200px }
</style><button id=meant></button><button id=other></button><i id=cover hidden></i>
<meta name=viewport content="width=device-width">
<script>hits = []; onclick = ({ target }) => hits.push(target.id)</script>"""
CHANGES = [
    "meant.style.top = '200px', other.style.top = '0'",
    "document.documentElement.dataset.busy = ''",
    "meant.disabled = true",
    "meant.replaceWith(meant.cloneNode())",
]


@pytest.fixture
def held(phone):
    held = phone(path=None)
    held.page.goto(f"data:text/html,{quote(PAGE)}")
    return held


def test_a_tap_counts_once_whatever_changes_between_the_aim_and_the_touch(held, monkeypatch):
    touch, due = held.page.touchscreen.tap, []

    def late(x, y):
        held.page.evaluate(due.pop() if due else "0")
        touch(x, y)
        held.page.evaluate("delete document.documentElement.dataset.busy, meant.disabled = false")

    monkeypatch.setattr(held.page.touchscreen, "tap", late)
    for change in CHANGES:
        due.append(change)
        held.press("#meant")
        assert held.page.evaluate("hits.splice(0)") == ["meant"], change


def test_a_control_that_is_covered_or_gives_way_fails_the_tap(held, monkeypatch):
    monkeypatch.setattr("harness.finger.PATIENCE", 0)
    held.page.evaluate("cover.hidden = false")
    with pytest.raises(AssertionError, match="lands on <i"):
        held.press("#meant")
    held.page.evaluate("() => { cover.hidden = true; onpointerdown = () => cover.hidden = false }")
    with pytest.raises(Error, match="gives way"):
        held.press("#meant")
    assert held.page.evaluate("hits") == []
