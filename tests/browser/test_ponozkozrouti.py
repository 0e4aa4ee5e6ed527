"""The hunt for socks on small phones."""

import pytest
from playwright.sync_api import expect

from app.games.ponozkozrouti.floor import FURNITURE, Cell, Tile, distance
from harness.arrange import arrange
from harness.hunt import TWO_PAIRS, Moment, deal, hunt
from harness.hurry import hurry
from harness.phone import Phone
from harness.screen import Screen
from tests.support.glimpse import glimpse

LONGEST_GAME = 600
CLOSE_AT_HAND = {
    f"{column}{row}": f"{seat}:{kind}"
    for seat, column in [("red", "c"), ("blue", "d")]
    for row, kind in enumerate(FURNITURE, start=2)
}
# The page's own clock, so that a slow test cannot make the time seem longer.
TIME_THE_TILE = """([cell, tile]) => {
  const showing = () => [...document.querySelectorAll(`#room use[href="#tile-${tile}"]`)]
    .some((use) => use.closest(`[data-cell=${cell}]`));
  let since;
  new MutationObserver(() => {
    if (showing()) since ??= performance.now();
    else if (since) window.shown ??= performance.now() - since;
  }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


def well_chosen(screen: Screen, wanted: set[Cell]) -> str:
    """The elf makes for a wanted tile, and monsters keep off those."""
    here = screen.pieces[screen.turn]
    cells = [action[5:] for action in screen.actions if action.startswith("move:")]
    if "search" in screen.actions and here in wanted:
        return "search"
    if "pass" in screen.actions:
        return "pass"
    if here in cells:
        return "move:" + min(cells, key=lambda c: min((distance(c, w) for w in wanted), default=0))
    return "move:" + min(cells, key=wanted.__contains__) if cells else screen.actions[0]


def reload_in_a_peek(peeker: Phone, other: Phone, action: str, tiles: dict[Cell, Tile]) -> None:
    cell, version = action.removeprefix("peek:"), peeker.look().version
    peeker.choose("peek")
    peeker.tap(action)
    assert peeker.at(version + 1).tiles == {cell: tiles[cell]}
    peeker.page.reload()
    peeker.connected()
    hurry(peeker.page)
    assert peeker.look().tiles == {cell: tiles[cell]}
    expect(peeker.page.locator(f"[data-cell={cell}] .face")).to_be_visible()
    assert other.at(version + 1).tiles == {}


def test_two_small_phones_tap_their_way_to_the_last_pair_with_a_reload_in_a_peek(table, phone):
    dealt = Moment(deal("gentle")).lay(**CLOSE_AT_HAND)
    game = dealt.give("red", pairs=TWO_PAIRS).give("blue", pairs=TWO_PAIRS).state
    phones = dict(zip(game.elves, map(phone, table(Moment(game))), strict=True))
    for each in phones.values():
        hurry(each.page)
    first, peeked, found = phones["red"].look().version, False, set()

    for version in range(first, first + LONGEST_GAME):
        screens = {colour: each.at(version) for colour, each in phones.items()}
        position = screens["red"].position
        assert screens["blue"].position == position
        if position.status == "finished":
            break
        turn, screen = position.turn, screens[position.turn]
        mover, other = phones[turn], phones["blue" if turn == "red" else "red"]
        mover.ready()
        assert mover.layout_faults() + other.layout_faults() == []
        peeks = [action for action in screen.actions if action.startswith("peek:")]
        if peeks and not peeked:
            reload_in_a_peek(mover, other, peeks[0], game.tiles)
            peeked = True
            continue
        # Nobody searches before the peek, so that no luck can end the game without one.
        own = {cell for cell, tile in game.tiles.items() if tile.startswith(turn) and peeked}
        action = well_chosen(screen, {cell for cell in own if game.tiles[cell] not in found})
        if action == "search":
            found.add(game.tiles[position.pieces[turn]])
        mover.tap(action)

    assert (position.status, peeked) == ("finished", True)
    [winner] = screens["red"].values("h1", "data-colour")
    assert screens["blue"].has(f"h1[data-colour={winner}]")


def test_a_sock_is_stolen_and_taken_from_the_lair_by_tapping(table, phone):
    red, _blue = table(hunt(blue="b1").awake())
    thief = phone(red, motion=True)
    version = thief.look().version
    expect(thief.button("steal:blue:stripes")).to_be_hidden()
    thief.choose("steal")
    for moves, action in enumerate(["steal:blue:stripes", "move:a2", "take:stripes"], start=1):
        assert thief.layout_faults() == []
        thief.tap(action)
        thief.at(version + moves)
    assert thief.look().has("[data-piece=red] use[href='#worn-0']")


@pytest.mark.parametrize("cells", [("b1", "a2"), ("a2", "b1")])
def test_two_tiles_are_swapped_by_tapping_them_in_either_order(table, phone, cells):
    red, _blue = table(hunt("swap").awake())
    swapper = phone(red)
    version = swapper.look().version
    swapper.choose("swap")
    for cell in cells:
        swapper.tap(swapper.page.locator(f"[data-cell={cell}]"))
    swapper.at(version + 1)
    assert swapper.sent == ["swap:b1:a2"]


@pytest.mark.parametrize("motion", [False, True])
def test_a_searched_tile_stays_three_seconds_however_fast_the_next_player_is(table, phone, motion):
    red, blue, green = table(hunt(players=3).lay(b2="yellow:trunk").do("move:b2"))
    watcher = phone(green, motion=motion)
    version = watcher.look().version
    watcher.page.evaluate(TIME_THE_TILE, ["b2", "yellow-trunk"])
    assert red.act("search", version).status_code == 303
    assert blue.act("roll", version + 1).status_code == 303
    assert watcher.at(version + 2).tiles == {}
    assert watcher.until("window.shown") >= 3000


def test_a_tap_that_would_only_end_the_turn_is_shown_first_and_can_be_taken_back(table, phone):
    game = hunt().lay(b2="red:trunk").do("move:b2").draw("search", "dots", "stars")
    red, _blue = table(game.give("red", cell="c3").awake().do("pass"))
    mover = phone(red)
    version, spent = mover.look().version, mover.button("move:b2")
    double = mover.page.locator("[data-cell=b2] .double")
    assert not mover.look().has(".glow[value='move:b2']")
    mover.tap(spent)
    expect(double).to_be_visible()
    mover.tap(mover.page.get_by_role("button", name="Zpátky"))
    expect(double).to_have_count(0)
    mover.tap(spent)
    expect(double).to_be_visible()
    assert mover.sent == []
    mover.tap(spent)
    assert mover.at(version + 1).turn == "blue"
    assert mover.sent == ["move:b2"]


def test_after_a_search_the_elf_is_on_its_cell_and_the_bubble_names_none(table, phone):
    red, _blue = table(hunt().lay(b2="yellow:trunk").do("move:b2"))
    searcher = phone(red)
    version = searcher.look().version
    with glimpse(searcher, ".prompt p", "truhla") as told:
        searcher.tap("search")
    assert "b2" not in str(told)
    searcher.at(version + 1)
    x, y = searcher.middle_of(searcher.page.locator("[data-piece=red]"))
    cell = searcher.page.locator("[data-cell=b2]").bounding_box()
    assert 0 < x - cell["x"] < cell["width"]
    assert 0 < y - cell["y"] < cell["height"]


def shared_phone(lobby, phone, moment: Moment) -> Phone:
    [device] = lobby("Máma", game="ponozkozrouti")
    device.join("Pepa")
    arrange(device.do("start"), moment.state)
    return phone(device)


def test_a_shared_phone_covers_a_peek_until_the_others_look_away_also_after_a_reload(lobby, phone):
    shared = shared_phone(lobby, phone, hunt().lay(b1="green:trunk").awake())
    cover = shared.page.locator("#room .cover")
    faces = shared.page.locator('#room svg:has(> use[href="#tile-green-trunk"]):visible')
    shared.choose("peek")
    shared.tap("peek:b1")
    for _load in range(2):
        expect(cover).to_be_visible()
        assert faces.count() == 0
        shared.tap(cover)
        expect(faces.first).to_be_visible()
        shared.page.reload()
        shared.connected()


def test_a_shared_phone_covers_a_seats_memory_when_its_turn_comes(lobby, phone):
    game = hunt(memory=("blue",)).lay(b1="green:trunk").awake(seat="blue").do("peek:b1", "done")
    shared = shared_phone(lobby, phone, game.awake().do("pass", "move:c2"))
    cover, face = shared.page.locator("#room .cover"), shared.page.locator("[data-cell=b1] .face")
    assert shared.look().tiles == {}
    shared.tap("pass")
    shared.button("roll").wait_for()
    assert not face.is_visible()
    shared.tap("roll")
    expect(cover).to_be_visible()
    assert not face.is_visible()
    shared.tap(cover)
    expect(face).to_be_visible()
