"""A position and its redrawn twin look the same. Each check takes a game, and games as played."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any
from unittest.mock import patch

import msgspec
from msgspec.structs import replace
from starlette.requests import HTTPConnection

from app import kinds
from app.games.chance import Chance
from app.games.registry import GAMES
from app.houses.house import House
from app.rooms.changes import Tap
from app.rooms.kinds import SINGLE
from app.rooms.match import Match
from app.rooms.people import Host, Player
from app.rooms.refusals import RefusalError
from app.rooms.room import Room
from app.web.rendering.errors import PROBLEMS
from app.web.rendering.feed import Feed
from harness.luck import scripted
from tests.support import unstored
from tests.support.random_play import Move, Played, stored
from tests.support.unstored import UnstoredTable, pages

DEVICES = ("onlooker", "mover", "other", "shared")


def a_game_that_hides_something_redraws_it(game, games):
    if game.redraw:
        _redraws_something(game, games)
        return
    hides = f"{game.id} hides something from an onlooker, and declares no redraw"
    for played in games:
        chance = _luck(0)
        deal = game.start(played.seats, played.options, chance)
        for index, draw in enumerate(chance.draws):
            draws = [*chance.draws[:index], draw + 1, *chance.draws[index + 1 :]]
            other = game.start(played.seats, played.options, _as_before(draws))
            assert other == deal or game.view(other, None) != game.view(deal, None), hides
        for move in played.moves:
            public = game.view(move.state, None), list(game.witnessed(move.events, None))
            assert public[1] == list(move.events), hides
            assert all(game.view(move.state, seat) == public[0] for seat in played.seats), hides


def _redraws_something(game, games):
    chance, changed = _luck(0), set()
    for played in games:
        for state in played.sample():
            for seat in (*played.seats, None):
                twin = game.redraw(state, seat, chance)
                if twin != state:
                    changed.add("a seat" if seat else "an onlooker")
            assert stored(twin, game.state_type) == twin
            if game.check:
                game.check(twin, played.seats, (), played.options.campaign)
    for viewer in ("an onlooker", "a seat"):
        assert viewer in changed, f"the redraw of {game.id} changes nothing for {viewer}"


def no_view_or_offer_depends_on_a_secret(game, games):
    def known(state, seat) -> dict[str, Any]:
        turn = game.actions(state)
        return {
            # As bytes, since even the order of a mapping can give a secret away.
            "view": msgspec.json.encode(game.view(state, seat), enc_hook=repr),
            "turn": turn and (turn if turn.seat == seat else turn.seat),
            "result": (game.result(state), game.winners_of(state), tuple(game.placed(state))),
        }

    chance = _luck(0)
    for played in games if game.redraw else ():
        for move in [played.moves[0], *(move for _before, move in played.of_each_kind(game))]:
            for seat in (*played.seats, None):
                twin = game.redraw(move.state, seat, chance)
                _same(game, seat, known(move.state, seat), known(twin, seat), move)


def no_event_tells_more_than_the_view(game, games):
    """The move is made again: on a twin, and with other luck that only somebody else can see."""
    chance = _luck(0)
    for played in games if game.redraw else ():
        viewers = (*played.seats, None)
        for before, move in played.of_each_kind(game):
            views = {seat: game.view(move.state, seat) for seat in viewers}
            luckier = game.apply(before, move.action, chance) if move.draws else None
            if luckier and all(game.view(luckier[0], seat) == views[seat] for seat in viewers):
                luckier = None
            for seat in viewers:
                twin, others = game.redraw(before, seat, chance), [luckier] if luckier else []
                if move.action in game.actions(twin).actions:
                    others.append(game.apply(twin, move.action, _as_before(move.draws)))
                told = {"events": list(game.witnessed(move.events, seat))}
                for state, events in others:
                    if game.view(state, seat) == views[seat]:
                        twin_told = {"events": list(game.witnessed(events, seat))}
                        _same(game, seat, told, twin_told, move)


def every_page_shows_the_actions_and_no_secret(game, games):
    """Each sort of device is tried after each kind of action, at the end, and with each value of
    each option. Each mix of the options is tried on at least one."""
    luck, kinds, chosen, shown = random.Random(0), defaultdict(list), [], defaultdict(set)
    for played in games:
        moments = [(played, before.state, move) for before, move in pairwise(played.moves)]
        values = _option_values(played)
        devices = [each for each in DEVICES if values - shown[each]] or [luck.choice(DEVICES)]
        chosen.append((luck.choice(moments[:-1] or moments), devices))
        for each in devices:
            shown[each] |= values
        for moment in moments:
            move = moment[-1]
            kinds[move.action.partition(":")[0], bool(game.result(move.state))].append(moment)
    chosen += [(luck.choice(moments), DEVICES) for moments in kinds.values()]
    with patch.dict(GAMES, {game.id: game}):
        for moment, devices in chosen:
            _compare_pages(game, *moment, devices, luck)


def _option_values(played: Played) -> set[tuple[bool, str, str]]:
    """Those in a house count apart, as its pages differ."""
    options, in_a_house = played.options, bool(played.options.campaign)
    chosen = (options.room, *options.seats.values())
    return {(in_a_house, name, value) for each in chosen for name, value in each.items()}


def _compare_pages(game, played: Played, before, move: Move, devices, luck: random.Random):
    turn = game.actions(move.state)
    mover = turn.seat if turn else played.seats[0]
    other = luck.choice([seat for seat in played.seats if seat != mover])
    seats = {"onlooker": ((), None), "mover": ((mover,), mover), "other": ((other,), other)}
    if turn:
        pair = tuple(luck.sample(played.seats, 2))
        seats["shared"] = (pair, mover if mover in pair else None)
    for held, eyes in (seats[each] for each in devices if each in seats):
        twin = game.redraw(move.state, eyes, Chance(luck.randrange)) if game.redraw else move.state
        offers = [game.actions(state) for state in (before, move.state, twin)]
        probes = sorted({action for offer in offers if offer for action in offer.actions[-2:]})
        real = dict(_all_that_reaches(game, played, held, before, move, probes))
        for action in turn.actions if turn and eyes == mover else ():
            assert f'value="{action}"' in real["update"], f"{game.id} has no button for {action}"
        if twin != move.state:
            redrawn = _all_that_reaches(
                game, played, held, before, move._replace(state=twin), probes
            )
            _same(game, eyes, real, dict(redrawn), move)


def _all_that_reaches(game, played, held, before, move, probes) -> Iterator[tuple[str, Any]]:
    """What the device that holds those seats is sent, if the move ends in `move.state`."""
    devices = {seat: "viewer" if seat in held else seat for seat in played.seats}
    players = tuple(Player(i, seat, device=devices[seat]) for i, seat in enumerate(devices))
    campaign = played.options.campaign
    house = House("", {game.id: campaign}) if campaign else None
    room = Room(
        game.id,
        (Host(players[0].device),),
        players=players,
        match=Match(before),
        kind=house or SINGLE,
    )
    table, visitor = UnstoredTable(room), unstored.visitor("viewer")
    request = HTTPConnection({"type": "http", "method": "GET", "headers": [], "visitor": visitor})

    def act(device: str, action: str, chance: Chance):
        tap = Tap(device, frozenset(), chance, _luck(0), 0)
        return kinds.act(table.room, tap, action, table.room.version)

    feed = Feed(table, pages().screens["cs"], visitor)
    feed.next()
    change = act(devices[room.turn.seat], move.action, scripted(*move.draws))
    match = replace(change.room.match, state=move.state)
    table.take(replace(change, room=replace(change.room, match=match)))
    yield "update", feed.next()
    yield "page", pages().room(request, table).body
    yield "reconnect", Feed(table, pages().screens["cs"], visitor).next()
    for probe in probes:
        try:
            act("viewer", probe, _luck(0))
        except RefusalError as refusal:
            yield f"refusal of {probe}", PROBLEMS[refusal.reason]


def _same(game, seat, real: dict[str, Any], twin: dict[str, Any], move: Move):
    differ = ", ".join(sorted(part for part in real | twin if real.get(part) != twin.get(part)))
    viewer = seat or "an onlooker"
    assert not differ, f"{game.id} leaks to {viewer} by {differ}, after {move}"


def _luck(seed: int) -> Chance:
    return Chance(random.Random(seed).randrange)


def _as_before(drawn: Sequence[int]) -> Chance:
    """A twin may call for other draws than the game did."""
    draws, more = iter(drawn), random.Random(0)
    return Chance(lambda bound: next(draws, more.randrange(bound)) % bound)


CHECKS = (
    a_game_that_hides_something_redraws_it,
    no_view_or_offer_depends_on_a_secret,
    no_event_tells_more_than_the_view,
    every_page_shows_the_actions_and_no_secret,
)
