"""Every step of a hunt's turn fits every screen, with nothing over the seats or the floor."""

import pytest
from msgspec.structs import replace

from app.games.ponozkozrouti.socks import ORDINARY
from harness.arrange import arrange
from harness.hunt import ROOM_RULES, TWO_PAIRS, Moment, hunt
from harness.hurry import hurry
from tests.support.layout import at_each_size, faults

NAMES = [f"{name} Nejneobhospodařovávatelná"[:24] for name in ("Mája", "Pepa", "Ema", "Děda")]
NEEDED = [".floor > div:not(:has(button))", ".seat .pairs", ".seat .socks", ".seat .tokens"]
"""A cell with a button is checked as a control."""
ALL_DOORS_OPEN = 12
FULLEST = ("draw", "awake", "to steal", "peek", "take", "waiting")
"""Two players leave the tray at least as much room as four, so only these steps are repeated."""


def steps(players: int) -> dict[str, tuple[Moment, str | None]]:
    """Each with the deed to choose. Everybody is as rich as can be, and stands by the monster."""
    places = {"violet": "b2", "blue": "c2", "green": "b3", "yellow": "a2"}
    game = hunt(*ROOM_RULES, "swap", players=players, memory=("red",), **places)
    game = game.lay(d1="yellow:basket", e4="red:trunk").hoard(violet=(*ORDINARY, "rainbow"))
    for index, seat in enumerate(game.state.elves):
        game = game.give(seat, odd=ORDINARY, pairs=TWO_PAIRS[: (index + 1) % 3])
    game = Moment(replace(game.state, face_up=("e4",), seen={"red": ("d1", "e2")}))
    by_the_lair = game.give("red", cell="b1")
    by_hand = Moment(replace(game.lay(e5="red:basket").state, turns=9))
    by_hand = by_hand.helped(hands=("red",), safe=("red",))
    peek = game.awake().do("peek:b1")
    return {
        "roll": (game.to_roll(), None),
        "choose": (game.to_roll().roll("any"), None),
        "monster": (game.to_roll().roll("orange"), None),
        "lift": (by_hand.to_roll().roll("orange").do("move:f2"), None),
        "draw": (by_hand.give("red", cell="e5").do("move:e5", "search").draw("draw", "dots"), None),
        "cookie": (game.to_roll().roll("orange").creep("f2", wakes=False), None),
        "awake": (game.awake(), None),
        **{f"to {deed}": (game.awake(), deed) for deed in ("peek", "steal", "swap")},
        "peek": (peek, None),
        "peek by itself": (Moment(replace(peek.state, auto=("red",))), None),
        "search": (game.do("move:d3"), None),
        "torch": (game.do("move:d3", "torch"), None),
        "take": (by_the_lair.do("move:b1"), None),
        "waiting": (game.to_roll("blue"), None),
    }


@pytest.mark.parametrize("players", [2, 4])
def test_every_step_fits_every_screen(house, phone, stay, players):
    host, *guests = house(ALL_DOORS_OPEN, players=players)
    for colour, name in zip(("red", "blue", "green", "yellow")[:players], NAMES, strict=False):
        assert host.post("name", colour=colour, name=name).status_code == 303
    mover, found = phone(host.do("start")), []
    stay(*guests)
    hurry(mover.page)
    every = steps(players)
    for step in every if players == 4 else FULLEST:
        moment, deed = every[step]
        arrange(host, moment.state)
        mover.at(host.look().version)
        mover.ready()
        if deed:
            mover.choose(deed)
            mover.ready()
        for size in at_each_size(mover.page):
            # A hint's hand has its own test, and comes back after a long pause.
            mover.page.keyboard.press("Escape")
            found += [f"{step}, {size}: {fault}" for fault in faults(mover.page, NEEDED)]
    assert found == []
