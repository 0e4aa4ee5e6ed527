"""What a test's page is spared, unless the test is about it."""

from playwright.sync_api import Page

# The drawings that `<use>` copies take no room, but are most of what is styled and laid out.
# Hidden, they lose only their patterns and clip paths, which a page with no pixels does not miss.
PUT_THE_SPRITES_AWAY = """
document.adoptedStyleSheets.push(new CSSStyleSheet());
document.adoptedStyleSheets[0].replaceSync(".sprites { display: none }");"""

# Every sound is still built. A real loudspeaker would be fed for as long as the page is open.
UNPLUG_THE_LOUDSPEAKER = """
window.AudioContext = class extends OfflineAudioContext {
  state = "suspended";
  constructor() { super(1, 1, 48000); }
  async resume() { this.state = "running"; }
  async suspend() { this.state = "suspended"; }
};"""


def bring_the_sprites_back(page: Page) -> None:
    page.evaluate("() => { document.adoptedStyleSheets = []; document.body.offsetTop; }")
