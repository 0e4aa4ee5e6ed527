"""Devices come, go, claim, lend, leave and lose their cookies, tapping only what is on the screen.

`UNTIDY_SEEDS=200` makes a long run.
"""

import copy
import os
import random
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import count

import pytest

from app.games.chance import Chance
from app.houses import file as house_file
from app.houses import upkeep
from app.houses.house import House, household_of
from app.rooms import arrivals, bots, codes, seating
from app.rooms.changes import Change
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Room
from app.store import documents
from harness.house import best_action
from harness.screen import Screen
from tests.support.evening import Evening, at_home
from tests.support.keepsakes import choice, owed

SEEDS = int(os.environ.get("UNTIDY_SEEDS", "2"))
STEPS = 130
RARE = ("abandon", "delete", "discard", "forget", "option", "age", "game", "colour", "bot")
WAYS_ON = ("start", "rematch", "stick", "door", "allow", "cover", "borrow", "sit", "bot", "claim")


class Secrets:
    """Who may know which tiles, going by the taps and by where people are, and by no view."""

    def __init__(self) -> None:
        self._seen = defaultdict(set)
        """By game, and by device, person or "all"."""
        self._came_from: dict[int, str | None] = {}
        self._unasked: set[tuple[tuple, int]] = set()
        """The games in which a person has moved to a rival's device with no yes."""

    def note_tap(self, room: Room, device: str | None, action: str) -> None:
        verb, *cells = action.split(":")
        if verb == "search":
            self._seen[self._game(room.match), "all"].add(room.match.state.elf.cell)
        elif verb == "peek" and device:
            self._seen[self._game(room.match), device].update(cells)
            player = room.seats[room.turn.seat]
            if player.device == device:
                self._seen[self._game(room.match), player.id].update(cells)

    def note_moves(self, before: Room, after: Room, *, approved: set[int]) -> None:
        was = {player.id: player.device for player in before.players}
        games = [
            (s.match, s.players)
            for s in (before.kind.shelved if isinstance(before.kind, House) else ())
        ]
        games += [(before.match, before.seats.values())] if before.status == "playing" else []
        for player in after.players:
            if player.device == was.get(player.id, player.device):
                continue
            self._came_from[player.id] = was[player.id]
            self._unasked = {each for each in self._unasked if each[1] != player.id}
            for match, players in games if player.id not in approved else ():
                rivals = [p.id for p in players if was.get(p.id) == player.device]
                if any(self._came_from.get(rival) != was[player.id] for rival in rivals):
                    self._unasked.add((self._game(match), player.id))

    def check(self, room: Room, device: str, shown: set[str], *, is_host: bool) -> None:
        game, is_a_rival = self._game(room.match), len(room.held_by(device)) > 1 and not is_host
        own = [p.id for p in room.owned_by(device)]
        people = [each for each in own if not (is_a_rival and (game, each) in self._unasked)]
        assert shown <= set().union(*(self._seen[game, e] for e in ("all", device, *people))), (
            device
        )
        self._seen[game, device] |= shown

    @staticmethod
    def _game(match) -> tuple:
        return tuple(getattr(match.state, "tiles", {}).values())


class Family:
    def __init__(self, room: Room, seed: int) -> None:
        self.luck = random.Random(seed)
        self.evening = Evening(room, "Pepa", "Žofie")
        self.evening.do("Máma", "age:red:5", "age:blue:5", "age:green:5")
        self.devices = ["Máma", "Pepa", "Žofie", "Děda"]
        self.secrets = Secrets()
        self.hosts = {"Máma"}
        """Going by the taps."""
        self.done = Counter()
        self._fresh = (f"phone {number}" for number in count())

    def step(self) -> None:
        evening, luck = self.evening, self.luck
        before, device, approved = evening.room, luck.choice(self.devices), set()
        deed = luck.choices(
            ["come", "go", "lose cookies", "join", "relink", "key", "tap", "play"],
            [9, 9, 2, 2, 1, 3, 30, 40],
        )[0]
        if deed == "come":
            evening.come(device)
        elif deed == "go":
            evening.leave(device)
        elif deed == "lose cookies":
            self.devices[self.devices.index(device)] = next(self._fresh)
            evening.leave(device)
        elif deed == "join" and device in evening.present and before.free and not before.match:
            evening.join(device, "", luck.choice(before.free))
        elif deed == "relink" and device in self.hosts & evening.present:
            evening.take(codes.relink(before, evening.tap(device), "old", "new"))
        elif deed == "key" and isinstance(before.kind, House):
            self._use_the_key(device)
        elif deed == "tap" and device in evening.present:
            offered = [a for a in buttons(evening, device) if a != "delete"]
            offered = [a for a in offered if not a.startswith(RARE) or luck.random() < 0.05]
            if offered:
                verb = luck.choice(sorted({action.split(":")[0] for action in offered}))
                action = luck.choice([a for a in offered if a.split(":")[0] == verb])
                approved = {k.player for k in before.knocks if action == f"allow:{k.id}"}
                self._tap(device, action)
        elif deed == "play":
            self._play()
        self.secrets.note_moves(before, evening.room, approved=approved)
        before = evening.room
        self.secrets.note_moves(before, evening.come().room, approved=set())

    def _play(self) -> None:
        evening, room = self.evening, self.evening.room
        if bots.to_move(room):
            if evening.bot_moves().room.game == "ponozkozrouti":
                state = evening.room.match.state
                if state.shown or state.face_up != room.match.state.face_up:
                    self.secrets.note_tap(room, None, "search")
        elif room.turn and (holder := room.seats[room.turn.seat].holder) in evening.present:
            peeks = [action for action in room.turn.actions if action.startswith("peek")]
            self._tap(holder, self.luck.choice(peeks or [sensible(room)]))
        elif leaders := [d for d in sorted(evening.present) if "start" in buttons(evening, d)]:
            self._tap(leaders[0], "start")

    def _use_the_key(self, device: str) -> None:
        """A device opens the key, and a host removes the oldest one."""
        evening, room = self.evening, self.evening.room
        if device not in self.hosts:
            evening.take(Change(upkeep.unlock(room, evening.tap(device), room.kind.key)))
            self.hosts.add(device)
        elif len(room.hosts) > 1:
            evening.do(device, f"unhost:{room.hosts[0].id}")
            self.hosts.remove(room.hosts[0].device)

    def _tap(self, device: str, action: str) -> None:
        self.done[action.split(":")[0]] += 1
        self.secrets.note_tap(self.evening.room, device, action)
        if action.startswith("host:"):
            self.hosts.add(
                seating.numbered(self.evening.room, int(action.partition(":")[2])).device
            )
        looked = looked_at(self.evening.room)
        room = self.evening.do(device, action).room
        # A monster that goes by itself peeks with no tap, for whoever plays its seat just then.
        if action.startswith(("roll", "lift", "option", "age")) and not looked:
            for cell in looked_at(room):
                self.secrets.note_tap(room, room.seats[room.turn.seat].holder, f"peek:{cell}")

    def check(self) -> None:
        evening, room = self.evening, self.evening.room
        for device in self.devices:
            screen = screen_of(evening, device)
            if room.match and room.game == "ponozkozrouti":
                self.secrets.check(room, device, set(screen.tiles), is_host=device in self.hosts)
            if device not in self.hosts:
                has_no_parents_rights(twin(evening), device)
            if device in evening.present:
                offered = screen.values("button[name=action]:not([disabled])", "value")
                refused = {a: no for a in offered if (no := evening.refusal(device, a))}
                assert refused == {}, device
        somebody_can_go_on(twin(evening), self.devices)
        if isinstance(room.kind, House):
            own_devices_open_presents(twin(evening))
            the_export_imports(room)


def looked_at(room: Room) -> tuple[str, ...]:
    return room.match.state.looked_at if room.match and room.game == "ponozkozrouti" else ()


def sensible(room: Room) -> str:
    return best_action(room.match.state) if room.game == "ponozkozrouti" else room.turn.actions[0]


def twin(evening: Evening) -> Evening:
    other = copy.copy(evening)
    other.present = set(evening.present)
    return other


def screen_of(evening: Evening, device: str) -> Screen:
    return _drawn(documents.dump(evening.room), frozenset(evening.present), device)


@lru_cache
def _drawn(document: str, present: frozenset[str], device: str) -> Screen:
    """Most steps leave most screens as they were."""
    evening = Evening(documents.load(document))
    evening.present = set(present)
    return evening.screen(device)


def buttons(evening: Evening, device: str) -> list[str]:
    return screen_of(evening, device).values("button[name=action]:not([disabled])", "value")


def somebody_can_go_on(evening: Evening, devices: list[str]) -> None:
    here = [device for device in devices if device in evening.present]
    for _tap in range(8 if here else 0):
        room = evening.room
        if bots.to_move(room) or (room.turn and room.seats[room.turn.seat].holder in here):
            return
        offered = [(device, action) for device in here for action in buttons(evening, device)]
        awaited = [f":{room.turn.seat}", f":{room.seats[room.turn.seat].id}"] if room.turn else []
        useful = [
            (device, action)
            for way in WAYS_ON
            for device, action in offered
            if action.split(":")[0] == way
            and (way == "allow" or not awaited or action.removeprefix(way) in awaited)
            and (way not in ("cover", "borrow") or room.turn)
        ]
        assert useful, offered
        evening.do(*useful[0]).come()
    assert not here, f"eight taps have not got a game going, the last being {useful[0]}"


def has_no_parents_rights(evening: Evening, device: str) -> None:
    """The routes of the sums, the key and the whole file ask `is_hosted_by`."""
    assert not evening.room.is_hosted_by(device)
    for action in ("erase:1", "forget:1", "delete", "host:1", "unhost:0"):
        assert evening.refusal(device, action) in (Reason.NEEDS_KEY, Reason.HOST_ONLY), action
    with pytest.raises(RefusalError):
        codes.relink(evening.room, evening.tap(device), "old", "new")


def own_devices_open_presents(evening: Evening) -> None:
    """As if a game had just ended."""
    evening.room = owed(evening.room, 0)
    for player in seating.people(evening.room):
        if household_of(evening.room).of(player.id).owed:
            assert evening.refusal(player.device, choice(evening.room, player.id)) is None


def the_export_imports(room: Room) -> None:
    assert room.kind.games == len(room.kind.latest)
    file = house_file.write(room, room.kind.latest, games=True)
    copied, _chronicle, _records = house_file.read(file, "elsewhere", 0)
    if room.status == "playing":
        assert copied.match.state.elves == room.match.state.elves
    assert len(copied.kind.shelved) == len(room.kind.shelved)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(1, SEEDS))]
)
@pytest.mark.parametrize("kind", ["house", pytest.param("single room", marks=pytest.mark.thorough)])
def test_whatever_the_family_does(kind, seed):
    if kind == "house":
        family = Family(
            upkeep.with_secrets(at_home().room, Chance(random.Random(seed).randrange)), seed
        )
    else:
        family = Family(arrivals.open_room("ponozkozrouti", "Máma", "Máma"), 1000 + seed)
    for _step in range(STEPS):
        family.step()
        family.check()
    assert len(family.done) > 3
