"""For a long test that is not about time."""

from playwright.sync_api import Page

# Longer timers watch the connection, and must keep their length.
_SHORTEN_THE_PAUSES = """() => {
  const later = setTimeout;
  window.setTimeout = (task, ms) => later(task, ms <= 3000 ? ms / 10 : ms);
}"""


def hurry(page: Page) -> None:
    """Until the page is loaded again, its pauses take a tenth of their time."""
    page.evaluate(_SHORTEN_THE_PAUSES)
