"""The lobby is one screen: who plays, how old, the invitation, start."""

from playwright.sync_api import expect

from harness.phone import Phone
from tests.support.audit import Audit
from tests.support.layout import at_each_size

LONG_NAMES = ["Maxmiliána Nováková-Malá", "W" * 24]
STILL = "() => document.getAnimations().every(({ playState }) => playState === 'finished')"
# The page must not scroll. A sheet or a row of faces may, and the code must not need it to.
FAULTS = """() => {
  const page = document.scrollingElement, faults = [];
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight)
    faults.push(`the page is ${page.scrollWidth} x ${page.scrollHeight}`);
  const within = document.querySelector(".sheet[open] > .sheet-body") ?? document.body;
  const controls = "button, summary, a, input", codes = ".scan, [data-code]";
  for (const part of within.querySelectorAll(`${codes}, ${controls}`)) {
    if (!part.checkVisibility({ visibilityProperty: true }) || part.closest("[inert]")) continue;
    if (part.matches(controls) && part.closest(".sheet-body, [data-many]"))
      part.scrollIntoView({ block: "center", inline: "center" });
    const box = part.getBoundingClientRect(), name = part.cloneNode().outerHTML.slice(0, 90);
    const points = [[0.5, 0.5], [0.5, 0.08], [0.5, 0.92], [0.08, 0.5], [0.92, 0.5]];
    const found = points.map(([x, y]) =>
      document.elementFromPoint(box.x + box.width * x, box.y + box.height * y));
    if (!found.every((top) => part.contains(top))) faults.push(`cut off or covered: ${name}`);
    const small = Math.min(box.width, box.height) < 43.5 && !part.closest(".dollhouse");
    if (part.matches(controls) && small) faults.push(`under 44 px: ${name}`);
  }
  within.scrollTo(0, 0);
  return faults;
}"""


def tap_in_sight(phone: Phone, selector: str) -> None:
    """A finger on the glass, with nothing scrolled for it."""
    expect(phone.page.locator(selector)).to_be_in_viewport(ratio=1)
    assert phone.page.evaluate("scrollY") == 0
    phone.press(selector)


def test_a_parent_seats_two_children_shows_the_code_and_starts_without_scrolling(phone):
    parent = phone()
    page = parent.page
    tap_in_sight(parent, "button[name=game][value=raz-dva]")
    parent.connected()
    tap_in_sight(parent, '#asking [value="age:red:18"]')
    for colour, age in (("blue", 4), ("green", 10)):
        tap_in_sight(parent, f"#join-{colour}")
        tap_in_sight(parent, f'#asking [value="age:{colour}:{age}"]')
        expect(page.locator(f"#place-{colour}[data-mine] .years")).to_have_text(str(age))

    tap_in_sight(parent, "#invite > summary")
    for part in ("#invite .scan", "#invite [data-code]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    tap_in_sight(parent, "#invite [data-shut]")
    tap_in_sight(parent, "#start")
    expect(page.locator("#room[data-status=playing] .seat")).to_have_count(3)


def faults_at_every_size(phone: Phone, *sheets: str) -> list[tuple]:
    page, faults = phone.page, []
    page.evaluate("document.fonts.ready")
    phone.ready()
    for sheet in ("", *sheets):
        if sheet:
            phone.press(f"{sheet} > summary")
        for width, height in at_each_size(page):
            phone.until(STILL)
            faults += [(sheet, width, height, fault) for fault in page.evaluate(FAULTS)]
        page.keyboard.press("Escape")
    return faults


def test_nothing_of_a_rooms_lobby_is_cut_off_or_covered(lobby, device, phone):
    host, _guest = lobby(*LONG_NAMES, game="ponozkozrouti")
    held = phone(host)
    faults = faults_at_every_size(held, "#invite", "#robots", "#place-red .sheet")
    held.take_over(device().visit(host.link))
    faults += faults_at_every_size(held)
    host.join("Žofie")
    held.take_over(host.do("bot:hard", "age:red:18", "age:green:4"))
    assert faults + faults_at_every_size(held, "#parents") == []


def test_nothing_of_a_houses_lobby_is_cut_off_or_covered(house, device, phone, stay):
    host, *family = house(games=7, players=4)
    stay(host, *family)
    host.post("name", colour="red", name=LONG_NAMES[0])
    held = phone(host.do("start", "shelve", "remove:yellow"))
    faults = faults_at_every_size(held, "#bench")
    held.take_over(device().visit(host.link))
    faults += faults_at_every_size(held)
    for name in ("Teta", "Strejda", "Babička"):
        host.join(name)
    held.take_over(device().visit(host.link))
    faults += faults_at_every_size(held)
    held.take_over(host.do(*["start", "shelve"] * 3))
    assert faults + faults_at_every_size(held, "#shelf") == []


def test_nothing_of_a_new_houses_lobby_is_cut_off_or_covered(device, phone):
    host = device().open_house("", "")
    held = phone(host)
    faults = faults_at_every_size(held)
    host.do("age:red:18", "bot:easy")
    held.page.wait_for_selector("#start.glow")
    assert faults + faults_at_every_size(held) == []


def test_a_sheet_outlasts_other_peoples_taps_and_shuts_for_a_finger_or_a_key(lobby, phone):
    host, guest = lobby("Máma", "Pepa")
    mother = phone(host)
    page, drawer = mother.page, mother.page.locator("#parents .sheet-body")
    for colour, shut in [
        ("blue:green", lambda: mother.touch(2, 2)),
        ("green:yellow", lambda: page.keyboard.press("Escape")),
        ("yellow:blue", lambda: page.keyboard.press("Shift+Tab")),
    ]:
        mother.press("#parents > summary")
        guest.do(f"colour:{colour}")
        expect(page.locator(f"#helps-{colour.split(':')[1]}")).to_contain_text("Pepa")
        expect(drawer).to_be_visible()
        shut()
        expect(drawer).to_be_hidden()


def test_axe_finds_nothing_in_a_sheet(house, phone, node_tools):
    host, *_family = house(games=1, players=3)
    held = phone(host.do("remove:green", "age:red:6"))
    page, audit = held.page, Audit(node_tools)
    for sheet in ("#invite", "#bench", "#robots", "#parents", "#place-red .sheet"):
        held.press(f"{sheet} > summary")
        audit(sheet, page)
        page.keyboard.press("Escape")
    for level in ("#helps-red .age", "#variant-tokens .pick", "#parents-more .how-to-play"):
        held.reach(page.locator(level).first)
        audit(level, page)
    assert audit.faults == []


def test_a_help_is_switched_on_in_play_and_the_menu_stays_open(lobby, phone):
    host, _child = lobby("Máma", "Pepa")
    mother = phone(host.do("start"))
    mother.tap(mother.page.locator('#menu [value="age:blue:3"]'))
    helped = mother.page.locator('#menu [value="option:sums:dots:blue"]')
    expect(helped).to_have_attribute("aria-pressed", "true")
    expect(helped).to_be_visible()
    mother.tap(mother.page.locator("#easier-blue"))
    expect(mother.page.locator("#easier-blue")).to_be_disabled()
    expect(mother.page.locator("#harder-blue")).to_be_visible()


def test_a_phone_finds_its_way_back_from_the_tv(lobby, phone):
    [host] = lobby("Máma")
    mother = phone(host)
    mother.tap(mother.page.locator("#room .to-tv"))
    tap_in_sight(mother, "#tv-back")
    expect(mother.page.locator("#place-red[data-mine]")).to_be_visible()
