"""A room with no server. Each device is named after the player who came with it."""

import random
from typing import Any, Self

from msgspec.structs import replace

from app import kinds
from app.games.chance import Chance
from app.games.protocol import COLOURS
from app.houses import upkeep
from app.rooms import arrivals, claims, codes, play, seating, view
from app.rooms.changes import Change, Tap
from app.rooms.people import Player
from app.rooms.refusals import Reason, RefusalError
from app.rooms.room import Room
from app.store import documents
from harness.screen import Screen
from tests.support.unstored import UnstoredTable, pages, visitor


class Evening:
    def __init__(self, room: Room, *guests: str) -> None:
        self.room = room
        self.host = room.hosts[0].device
        self.present = {self.host}
        self._luck = Chance(random.Random(0).randrange)
        for guest in guests:
            self.join(guest, guest)

    def tap(self, device: str) -> Tap:
        self.present.add(device)
        return Tap(device, frozenset(self.present), self._luck, self._luck, 0)

    def take(self, change: Change) -> Self:
        self.room = documents.load(documents.dump(change.room))
        assert self.room == change.room
        return self

    def join(self, device: str, name: str, colour: str = "") -> Self:
        return self.take(arrivals.join(self.room, self.tap(device), name, colour))

    def do(self, device: str, *taken: str) -> Self:
        for action in taken:
            self.take(kinds.act(self.room, self.tap(device), action, self.room.version))
        return self

    def refusal(self, device: str, action: str) -> Reason | None:
        try:
            kinds.act(self.room, self.tap(device), action, self.room.version)
        except RefusalError as refusal:
            return refusal.reason
        return None

    def bot_moves(self) -> Self:
        return self.take(play.bot_move(self.room, self.tap(""), self.room.version))

    def come(self, *devices: str) -> Self:
        self.present |= set(devices)
        return self.leave()

    def leave(self, *devices: str) -> Self:
        self.present -= set(devices)
        while (change := claims.settle(self.room, self.tap(""))).room != self.room:
            self.take(change)
        return self

    def play(self, state: Any) -> Self:
        """Starts a game, in that position."""
        self.do(self.host, "start")
        return self.take(Change(self.room.with_match(replace(self.room.match, state=state))))

    def relink(self) -> Self:
        return self.take(codes.relink(self.room, self.tap(self.host), "old", "new"))

    def player(self, name: str) -> Player:
        return seating.named(self.room, name)

    def seen_by(self, device: str) -> view.RoomView:
        return kinds.view(self.room, device, self.present, {colour: colour for colour in COLOURS})

    def screen(self, device: str) -> Screen:
        """In English: the room, the cards over it, and the menu."""
        table = UnstoredTable(self.room)
        table.presence.devices = frozenset(self.present)
        screens = pages().screens["en"]
        context = screens.context(table, visitor(device, "en"))
        menu = pages()._envs["en"].get_template("room/menu.html").render(context)
        return Screen(screens.message(context, events=(), asides=True) + menu)


def at_home(*guests: str) -> Evening:
    """Máma's new house."""
    return Evening(upkeep.open_house("", "Máma", "U Nováků", "Máma"), *guests)
