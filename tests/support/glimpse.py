"""What is on the screen for a moment, which a test that is held up would miss."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness.phone import Phone

_WATCH = """(selector) => {
  const texts = ((window.glimpsed ??= {})[selector] = []);
  new MutationObserver(() => {
    for (const part of document.querySelectorAll(selector)) {
      const { width, height } = part.getBoundingClientRect();
      const shown = width && height && part.checkVisibility({ visibilityProperty: true });
      if (shown) texts.push(part.textContent);
    }
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}"""
_SEEN = "([selector, words]) => glimpsed[selector].filter((text) => text.includes(words))"


@contextmanager
def glimpse(phone: Phone, selector: str, words: str = "") -> Iterator[list[str]]:
    """Ends once it has been visible with those words in it. The list then has the texts it had."""
    phone.page.evaluate(_WATCH, selector)
    texts: list[str] = []
    yield texts
    phone.until(f"(given) => ({_SEEN})(given).length", [selector, words])
    texts += phone.page.evaluate(_SEEN, [selector, words])
