"""The evening that it is all for."""

from harness.arrange import skip_to_the_finish
from harness.hurry import hurry
from harness.phone import Phone

TAPS_BEFORE_THE_SKIP = 10


def join(phone: Phone, colour: str, name: str = "") -> Phone:
    phone.connected()
    phone.page.fill("#join-name", name)
    phone.tap(phone.page.locator(f"button[name=colour][value={colour}]"))
    phone.page.wait_for_selector(f"#place-{colour}[data-mine]")
    return phone


def test_three_small_phones_join_by_the_link_and_tap_from_the_first_roll_to_the_finish(
    phone, device
):
    host = phone()
    assert not host.page.evaluate("isSecureContext")
    host.tap(host.page.locator("#once-raz-dva"))
    host.connected()
    link = host.page.input_value("#lobby-link").removeprefix(host.origin)
    phones = {
        "red": host,
        "green": join(phone(path=link), "green", "Žofie"),
        "yellow": join(phone(path=link, language="en-GB"), "yellow"),
    }
    for each in phones.values():
        hurry(each.page)
    for choice in ("loop:kind", "counting:auto:red", "counting:auto:yellow"):
        host.tap(f"option:{choice}")
        host.page.wait_for_selector(f'[value="option:{choice}"][aria-pressed=true]')
    version = host.look().version
    host.tap("start")
    onlooker = device().visit(link)
    skip_at, skipped = version + TAPS_BEFORE_THE_SKIP, False

    while True:
        version += 1
        screens = {colour: each.at(version) for colour, each in phones.items()}
        position = screens["red"].position
        assert [screen.position for screen in screens.values()] == [position] * 3
        if position.status == "finished":
            break
        if not skipped and version > skip_at and (skipped := skip_to_the_finish(onlooker)):
            continue
        mover = phones[position.turn]
        mover.ready()
        assert [fault for each in phones.values() for fault in each.layout_faults()] == []
        mover.tap(screens[position.turn].right_action)

    [winner] = [colour for colour, stone in position.pieces.items() if stone == "39"]
    assert all(screen.has(f"h1[data-colour={winner}]") for screen in screens.values())
    host.tap("rematch")
    for colour, each in phones.items():
        assert each.at(version + 1).has(f"#place-{colour}[data-mine]")
