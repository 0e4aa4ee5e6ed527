"""Devices come, go, claim, lend, leave and lose their cookies, tapping only what is on the screen.

`UNTIDY_SEEDS=200` makes a long run.
"""

import copy
import os
import random
from collections import Counter, defaultdict
from itertools import count

import pytest

from app.houses import file as house_file
from app.rooms import arrivals, bots
from app.rooms.room import Room
from tests.support.evening import Evening
from tests.support.house import best_action

SEEDS = int(os.environ.get("UNTIDY_SEEDS", "2"))
STEPS = 130
RARE = ("abandon", "delete", "discard", "forget", "option", "little", "game", "colour", "bot")
WAYS_ON = ("start", "rematch", "stick", "door", "allow", "cover", "borrow", "sit", "bot", "claim")


class Secrets:
    """Who may know which tiles, going by the taps and by where people are, and by no view."""

    def __init__(self) -> None:
        self._seen = defaultdict(set)
        """By game, and by device, person or "all"."""
        self._trusted: dict[int, set[str]] = defaultdict(set)
        self._home: dict[int, str] = {}

    def note_tap(self, room: Room, device: str | None, action: str) -> None:
        verb, *cells = action.split(":")
        if verb == "search":
            self._seen[self._game(room), "all"].add(room.match.state.elf.cell)
        elif verb == "peek" and device:
            self._seen[self._game(room), device].update(cells)
            player = room.seats[room.turn.seat]
            if self._is(device, player):
                self._seen[self._game(room), player.id].update(cells)

    def note_moves(self, before: Room, after: Room, *, approved: set[int]) -> None:
        was = {player.id: player.device for player in before.players}
        for player in after.players:
            if player.id not in was or player.id in approved:
                self._home[player.id], self._trusted[player.id] = player.device, {player.device}
            elif player.device != was[player.id]:
                others = [p for p in before.owned_by(player.device) if p.id != player.id]
                if all(self._home[p.id] == self._home[player.id] for p in others):
                    self._trusted[player.id].add(player.device)

    def confirm(self, room: Room) -> None:
        self._home |= {p.id: p.device for p in room.players if self._is(p.device, p)}

    def known_to(self, room: Room, device: str) -> set[str]:
        people = [player.id for player in room.players if self._is(device, player)]
        return set().union(*(self._seen[self._game(room), e] for e in ("all", device, *people)))

    def _is(self, device: str, player) -> bool:
        return device in self._trusted[player.id] and device in (
            player.device,
            self._home[player.id],
        )

    @staticmethod
    def _game(room: Room) -> tuple:
        return tuple(room.match.state.tiles.values())


class Family:
    def __init__(self, room: Room, seed: int) -> None:
        self.luck = random.Random(seed)
        self.evening = Evening(room, "Pepa", "Žofie")
        self.evening.do("Máma", "little:red:on", "little:blue:on", "little:green:on")
        self.devices = ["Máma", "Pepa", "Žofie", "Děda"]
        self.secrets = Secrets()
        self.secrets.note_moves(Room(room.game, ""), self.evening.room, approved=set())
        self.done = Counter()
        self._fresh = (f"phone {number}" for number in count())

    def step(self) -> None:
        evening, luck = self.evening, self.luck
        before, device, approved = evening.room, luck.choice(self.devices), set()
        deed = luck.choices(
            ["come", "go", "lose cookies", "join", "relink", "tap", "play"], [9, 9, 2, 2, 1, 30, 40]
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
        elif deed == "relink" and before.host in evening.present:
            self.secrets.confirm(before)
            evening.relink()
        elif deed == "tap" and device in evening.present:
            offered = [a for a in buttons(evening, device) if a != "delete"]
            offered = [a for a in offered if not a.startswith(RARE) or luck.random() < 0.05]
            if offered:
                verb = luck.choice(sorted({action.split(":")[0] for action in offered}))
                action = luck.choice([a for a in offered if a.split(":")[0] == verb])
                approved = {
                    k.player for k in before.knocks if action == f"allow:{k.id}" and not k.borrows
                }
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
        elif room.host in evening.present and "start" in buttons(evening, room.host):
            self._tap(room.host, "start")

    def _tap(self, device: str, action: str) -> None:
        self.done[action.split(":")[0]] += 1
        self.secrets.note_tap(self.evening.room, device, action)
        looked = looked_at(self.evening.room)
        room = self.evening.do(device, action).room
        # A monster that goes by itself peeks with no tap, for whoever plays its seat just then.
        if action.startswith(("roll", "option", "age")) and not looked:
            for cell in looked_at(room):
                self.secrets.note_tap(room, room.seats[room.turn.seat].holder, f"peek:{cell}")

    def check(self) -> None:
        evening, room = self.evening, self.evening.room
        for device in self.devices:
            screen = evening.screen(device)
            if room.match and room.game == "ponozkozrouti":
                assert set(screen.tiles) <= self.secrets.known_to(room, device), device
            if device in evening.present:
                offered = screen.values("button[name=action]:not([disabled])", "value")
                refused = {a: no for a in offered if (no := evening.refusal(device, a))}
                assert refused == {}, device
        somebody_can_go_on(twin(evening), self.devices)
        the_host_gets_hosting_back(twin(evening))
        if room.house:
            the_export_imports(room)


def looked_at(room: Room) -> tuple[str, ...]:
    return room.match.state.looked_at if room.match and room.game == "ponozkozrouti" else ()


def sensible(room: Room) -> str:
    return best_action(room.match.state) if room.game == "ponozkozrouti" else room.turn.actions[0]


def twin(evening: Evening) -> Evening:
    other = copy.copy(evening)
    other.present = set(evening.present)
    return other


def buttons(evening: Evening, device: str) -> list[str]:
    return evening.screen(device).values("button[name=action]:not([disabled])", "value")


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


def the_host_gets_hosting_back(evening: Evening) -> None:
    evening.leave(evening.room.host).do("spare phone", f"claim:{evening.room.host_person}")
    for device in sorted(evening.present - {""}):
        for call in evening.seen_by(device).calls:
            asked = next(knock for knock in evening.room.knocks if knock.id == call.id)
            if asked.device == "spare phone" != device:
                evening.do(device, f"allow:{call.id}")
    assert evening.seen_by("spare phone").hosts


def the_export_imports(room: Room) -> None:
    assert room.house.games == len(room.house.latest)
    file = house_file.write(room, room.house, room.house.latest, games=True)
    copied, _chronicle = house_file.read(file, "elsewhere")
    if room.status == "playing":
        assert copied.match.state.elves == room.match.state.elves
    assert len(copied.house.shelved) == len(room.house.shelved)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(1, SEEDS))]
)
@pytest.mark.parametrize("kind", ["house", "single room"])
def test_whatever_the_family_does(kind, seed):
    if kind == "house":
        family = Family(arrivals.open_house("", "Máma", "U Nováků", "Máma"), seed)
    else:
        family = Family(arrivals.open_room("ponozkozrouti", "Máma", "Máma"), 1000 + seed)
    for _step in range(STEPS):
        family.step()
        family.check()
    assert len(family.done) > 3
