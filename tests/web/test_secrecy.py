"""Two games that differ only in what a viewer may not know look the same to them, byte for byte."""

import dataclasses
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import pytest
from msgspec.structs import replace
from starlette.requests import HTTPConnection

from app import kinds
from app.games.chance import Chance
from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti.campaign.progress import ALL_ROOMS, Campaign
from app.games.ponozkozrouti.events import Searched
from app.games.ponozkozrouti.floor import CELLS
from app.games.ponozkozrouti.state import Hunt
from app.games.protocol import COLOURS, Colour, Options
from app.games.registry import GAMES
from app.houses.house import House
from app.rooms.changes import Change, Tap
from app.rooms.kinds import SINGLE
from app.rooms.match import Match
from app.rooms.people import Host, Player
from app.rooms.refusals import RefusalError
from app.rooms.room import Room
from app.web.rendering.errors import PROBLEMS, Problem
from app.web.rendering.feed import Feed
from harness.arrange import arrange
from harness.hunt import hunt
from harness.luck import scripted
from tests.support import unstored
from tests.support.knowledge import Step, moved, reshuffled, steps
from tests.support.random_play import play, played_games
from tests.support.unstored import UnstoredTable, pages

WAYS_IN = re.compile(r'<div class="scan".*?</div>|<p class="letters".*?</p>', re.DOTALL)
"""Two rooms differ in their QR codes and their six letters."""
ALL_OPEN = House(
    "", {"ponozkozrouti": Campaign(48, 48, ("red",) * 48, doors=8, seasons_began=(12,))}
)
PROBES = ["search", "take:dots", "move:z9", *(f"peek:{cell}" for cell in CELLS[::5])]


def all_that_reaches(held: Sequence[Colour], before: Hunt, step: Step) -> Iterator[tuple[str, Any]]:
    """What the device that holds those seats is sent, by every route, after the step's move."""
    devices = {seat: "viewer" if seat in held else seat for seat in before.elves}
    players = tuple(Player(i, seat, device=devices[seat]) for i, seat in enumerate(devices))
    house = ALL_OPEN if set(before.rules) & set(ALL_ROOMS) or "king" in before.monsters else None
    room = Room(
        GAME.id,
        (Host(players[0].device),),
        players=players,
        match=Match(before),
        kind=house or SINGLE,
    )
    table = UnstoredTable(room)
    visitor = unstored.visitor("viewer")
    request = HTTPConnection({"type": "http", "method": "GET", "headers": [], "visitor": visitor})

    def act(device: str, action: str, draws: Sequence[int]) -> Change | Problem:
        tap = Tap(device, frozenset(), scripted(*draws), scripted(), 0)
        try:
            return kinds.act(table.room, tap, action, table.room.version)
        except RefusalError as refusal:
            return PROBLEMS[refusal.reason]

    feed = Feed(table, pages().screens["cs"], visitor)
    feed.next()
    table.take(act(devices[before.turn], step.move.action, step.move.draws))
    outcomes = {probe: act("viewer", probe, (0, 0)) for probe in PROBES}
    refusals = {probe: no for probe, no in outcomes.items() if isinstance(no, Problem)}
    yield "update", feed.next()
    yield "refusals", refusals
    yield "first load", pages().room(request, table).body
    yield "stage", pages().room(request, table, "room/stage.html").body
    yield "reconnect", Feed(table, pages().screens["cs"], visitor).next()
    yield "refused form", pages().room(request, table, answer=refusals["move:z9"]).body
    yield "refused tap", feed.next(pages().say(request, refusals["move:z9"]))


def viewers(step: Step) -> Iterator[tuple[tuple[Colour, ...], set[str]]]:
    """An onlooker, each seat, and a device with two seats, each with the tiles that it may see."""
    yield (), step.known[None]
    for seat in step.before.elves:
        yield (seat,), step.known[seat]
    shared, turn = tuple(step.before.elves)[:2], GAME.actions(step.move.state)
    looking = shared if turn is None else [turn.seat if turn.seat in shared else None]
    yield shared, set().union(*(step.known[seat] for seat in looking))


def leaks(step: Step, luck: random.Random) -> Iterator[tuple[tuple[Colour, ...], str]]:
    """Each viewer and route to which a secret makes a difference."""
    for held, known in viewers(step):
        real = dict(all_that_reaches(held, step.before, step))
        twin = all_that_reaches(held, reshuffled(step.before, known, luck), step)
        yield from ((held, route) for route, sent in twin if sent != real[route])


def deed(step: Step) -> tuple[str, str]:
    """The kind of action, and the kind of position that it led to."""
    return step.move.action.split(":")[0], GAME.view(step.move.state, None).step


@pytest.mark.thorough
def test_no_secret_makes_a_difference_to_any_route_after_any_kind_of_action():
    luck, kinds = random.Random(0), defaultdict(list)
    for players in (2, 3, 4):
        seats = COLOURS[:players]
        # Most mixes of the options rule out stealing.
        as_in_the_box = Options({}, {seat: {"memory": "off"} for seat in seats})
        plain = [play(GAME, seats, as_in_the_box, luck) for _game in range(3)]
        for played in (*played_games("ponozkozrouti", players), *plain):
            for step in steps(played):
                kinds[deed(step)].append(step)
    verbs = {"peek", "search", "swap", "steal", "cookie", "torch", "wash", "hang", "give"}
    verbs |= {"lift", "draw"}
    assert verbs <= {verb for verb, _to in kinds}
    assert ("roll", "peeking") in kinds, "no monster has peeked by itself"
    chosen = [luck.choice(alike) for alike in kinds.values()]
    assert {len(step.before.elves) for step in chosen} == {2, 3, 4}
    for step in chosen:
        assert list(leaks(step, luck)) == [], (step.before, step.move.action)


@pytest.mark.parametrize(
    "players", [2, *(pytest.param(n, marks=pytest.mark.thorough) for n in (3, 4))]
)
def test_the_game_redraws_just_the_tiles_that_a_viewer_may_not_know(players):
    """The shared suite tries every mix of the rules against that redraw, so it must be right."""
    luck = random.Random(players)
    for played in played_games("ponozkozrouti", players):
        whole = [step for step in steps(played) if not moved(step.move)]
        looks = [step for step in whole if step.move.state.looked_at]
        for step in [*looks[:3], *luck.sample(whole, 5)]:
            state = step.move.state
            for seat, known in step.known.items():
                twins = [GAME.redraw(state, seat, Chance(luck.randrange)) for _ in range(25)]
                kept = set(state.tiles.items()).intersection(*(t.tiles.items() for t in twins))
                hidden = {tile for cell, tile in state.tiles.items() if cell not in known}
                assert set(dict(kept)) == known & set(state.tiles) or len(hidden) == 1, (
                    state,
                    seat,
                )


def onlooker_shares_the_peek(state, seat):
    return GAME.view(state, seat or state.turn)


def everybody_remembers(state, seat):
    seen = dict.fromkeys(state.elves, sum(state.seen.values(), ()))
    return GAME.view(replace(state, seen=seen), seat)


def narrator_names_the_peek(state, action, chance):
    after, events = GAME.apply(state, action, chance)
    told = [Searched(state.turn, c, after.tiles[c], False, False, None) for c in after.looked_at]
    return after, events + told


def only_a_lucky_search_is_offered(state):
    turn = GAME.actions(state)
    if turn and not state.tiles[state.elf.cell].startswith(state.turn):
        return turn._replace(actions=tuple(a for a in turn.actions if a != "search"))
    return turn


@pytest.mark.parametrize(
    ("planted", "after", "route"),
    [
        ({"view": onlooker_shares_the_peek}, ("peek", "peeking"), "first load"),
        ({"view": everybody_remembers}, ("roll", "move-monster"), "reconnect"),
        ({"apply": narrator_names_the_peek}, ("peek", "peeking"), "update"),
        ({"actions": only_a_lucky_search_is_offered}, ("move", "elf-moved"), "refusals"),
    ],
)
def test_a_planted_leak_is_caught(monkeypatch, planted, after, route):
    luck, games = random.Random(0), played_games("ponozkozrouti", 2)
    monkeypatch.setitem(GAMES, GAME.id, dataclasses.replace(GAME, **planted))
    alike = [step for played in games for step in steps(played) if deed(step) == after]
    found = (
        where
        for step in luck.sample(alike, min(40, len(alike)))
        for _held, where in leaks(step, luck)
    )
    assert route in found


@pytest.mark.parametrize(
    "viewer", ["red", *(pytest.param(v, marks=pytest.mark.thorough) for v in ("blue", "onlooker"))]
)
def test_a_real_server_sends_the_same_bytes_for_both_games(device, lobby, viewer):
    """Two rooms with the same people in them differ in their link, and in nothing else."""
    real = hunt("swap", memory=("red", "blue")).awake().state
    twin = reshuffled(real, {"b1", "c2"} if viewer == "red" else {"c2"}, random.Random(0))
    assert (twin.tiles["b1"] == real.tiles["b1"]) == (viewer == "red")

    def overheard(state: Hunt) -> list[str]:
        red, blue = lobby("Máma", "Pepa", game=GAME.id)
        arrange(red.do("start"), state)
        watcher = {"red": red, "blue": blue}.get(viewer) or device().visit(red.link)
        socket, heard = watcher.connect(), []
        for action in ("peek:b1", "done", "move:c2", "search"):
            version = socket.screen.version
            red.do(action)
            heard += [socket.at(version + 1).html, watcher.look().html]
            heard += [watcher.connect().screen.html, watcher.act("peek:e5").text]
            socket.send("peek:e5")
            heard.append(socket.refusal().html)
        token = red.link.rpartition("/")[2]
        # The padding of a message with a secret makes up for how well its link compresses.
        return [WAYS_IN.sub("", html.replace(token, "").rstrip(" ")) for html in heard]

    assert overheard(real) == overheard(twin)
