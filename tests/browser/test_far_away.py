"""Two phones at home, and Grandma's through a stand-in for Cloudflare's tunnel."""

# A picture is gone in a moment, so the page notes each one.
_NOTE_FLIGHTS = """() => {
  window.flown = [];
  new MutationObserver((changes) => {
    for (const { dataset } of changes.flatMap((change) => [...change.addedNodes]))
      window.flown.push(`${dataset.reaction}:${dataset.colour}`);
  }).observe(document.getElementById("flights"), { childList: true });
}"""


def react(phones, colour, name):
    """Every screen shows it, from that seat."""
    for phone in phones.values():
        phone.page.evaluate(_NOTE_FLIGHTS)
    # A hint comes when the page has settled, and shuts the fan. test_reacting.py opens it.
    phones[colour].page.dispatch_event(f'#fan [value="react:{name}"]', "click")
    for phone in phones.values():
        phone.until("word => window.flown.includes(word)", f"{name}:{colour}")


def play(phones):
    """Until everybody has had a turn."""
    version, played = phones["red"].look().version, set()
    while played != set(phones):
        screens = {colour: phone.at(version) for colour, phone in phones.items()}
        assert len({repr(screen.position) for screen in screens.values()}) == 1
        turn = screens["red"].turn
        phones[turn].tap(screens[turn].right_action)
        version, played = version + 1, played | {turn}
    for phone in phones.values():
        phone.at(version)


def test_grandma_plays_from_afar_through_a_tunnels_death(shared, stand_in, lobby, phone):
    server, _owner = shared()
    mum, pepa = (phone(each) for each in lobby("Máma", "Pepa", server=server))
    grandma, sockets = phone(server=server, path=None), []
    grandma.may_lose_connection = True
    grandma.page.on("websocket", lambda socket: sockets.append(socket.url))
    phones = {"red": mum, "blue": pepa, "green": grandma}

    first = mum.page.input_value("#lobby-far-link")
    grandma.open(first)
    grandma.tap(grandma.page.locator("#join-green"))
    mum.page.wait_for_selector("#join-green", state="detached")
    mum.tap("start")
    mum.at(1)
    play(phones)
    react(phones, "green", "wave")
    assert {"roll", "react:wave"} <= set(grandma.sent)
    assert all(url.startswith(f"wss://{stand_in.host}/") for url in sockets)
    assert {cookie["secure"] for cookie in grandma.context.cookies()} == {True}

    pepa.press("#menu-button")
    pepa.reach(pepa.page.locator("#menu-invitation"))
    stand_in.die()
    assert "nový odkaz" in grandma.page.wait_for_selector("#offline").inner_text()
    second = mum.page.input_value("#cut-off-link")
    assert second != first
    mum.press(".cut-off > summary")
    mum.page.wait_for_selector(".cut-off", state="hidden")
    pepa.page.wait_for_selector(f'#menu-far-link[value="{second}"]')
    pepa.page.keyboard.press("Escape")
    grandma.open(second)
    grandma.tap(grandma.page.locator("#offer .glow"))
    mum.tap(mum.page.locator("#calls .call .glow"))
    grandma.page.wait_for_selector("#calls[data-held=green]", state="attached")
    mum.page.wait_for_selector(".cut-off", state="detached")
    react(phones, "blue", "heart")
    react(phones, "green", "clap")
    play(phones)
    assert (mum.loads, pepa.loads) == (1, 1)
