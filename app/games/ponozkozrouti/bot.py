"""A bot's choice: it weighs each action in socks, from its view and its memory alone."""

from collections.abc import Sequence

from app.games.chance import Chance
from app.games.ponozkozrouti import elf_part, socks, washer
from app.games.ponozkozrouti.events import Event, Searched
from app.games.ponozkozrouti.floor import (
    FURNITURE,
    LAIR_NEXT_TO,
    LAIRS,
    MONSTERS,
    NEXT_TO,
    STEPS,
    TILED,
    TILES,
    Cell,
    Monster,
    distance,
    elf_paths,
    monster_paths,
    straight_distance,
)
from app.games.ponozkozrouti.memory import Memory
from app.games.ponozkozrouti.socks import PAIRS_TO_WIN, Sock
from app.games.ponozkozrouti.state import Elf
from app.games.ponozkozrouti.together import STRIDE
from app.games.ponozkozrouti.view import HuntView
from app.games.protocol import Colour, Level

A_FIND = 2.0
A_WIN = 20.0
_WANDERS: dict[Level, dict[str, int]] = {
    "easy": {"choose-monster": 80, "move-monster": 80, "awake": 30, "dozing": 30, "move-elf": 25},
    "normal": {"choose-monster": 15, "move-monster": 15},
    "hard": {},
}
"""How often, in percent, a level takes a step with no plan."""


def choose(view: HuntView, memory: Memory, level: Level, chance: Chance) -> str:
    if "done" in view.actions:
        return "done"
    offered = [action for action in view.actions if action != "back"]
    if len(offered) == 1:
        return offered[0]
    if chance.below(100) < _WANDERS[level].get(view.step, 0):
        return chance.choice(offered)
    plan = _Plan(view, memory, looks_ahead=level == "hard")
    worths = [round(plan.worth(action), 6) for action in offered]
    best = max(worths)
    return chance.choice([a for a, worth in zip(offered, worths, strict=True) if worth == best])


def beats(events: Sequence[Event]) -> float:
    return sum(3 if isinstance(event, Searched) else 0.6 for event in events)


class _Plan:
    def __init__(self, view: HuntView, memory: Memory, *, looks_ahead: bool) -> None:
        self.view, self.looks_ahead = view, looks_ahead
        self.elf = view.elves[view.turn]
        self.known = {**memory.tiles, **view.faint, **view.face_up}
        self.figures = frozenset([*view.monsters.values(), *(e.cell for e in view.elves.values())])
        self.tunnels = "tunnels" in view.rules
        self.reach = elf_paths(self.elf.cell, self.figures, self.tunnels)
        wanted = _wanted_by(view.turn, view)
        unplaced = sum(tile in wanted for tile in TILES)
        unplaced -= sum(tile in wanted for tile in self.known.values())
        self.odds = max(unplaced, 0) / max(len(TILED) - len(self.known), 1)
        spent = {*view.face_up, *view.emptied}
        self.finds = [c for c, t in self.known.items() if t in wanted and c not in spent]

    def worth(self, action: str) -> float:
        view, here = self.view, self.elf.cell
        monster = view.monster or MONSTERS[0]
        match action.split(":"):
            case ["monster", chosen] if view.team:
                return max(self._harmless(each) for each in MONSTERS if each == chosen)
            case ["monster", chosen]:
                return max(self._best_visit(each) for each in MONSTERS if each == chosen)
            case ["move", cell] if view.step == "move-elf":
                return self._standing_on(cell)
            case ["move", cell]:
                # The eye opens every other time, so a deed at hand beats a like one further on.
                return self._visit(monster, cell) / 2 - 0.01
            case ["cookie"] if view.team:
                return 1
            case ["wash"]:
                return self._wash(view.monsters[monster])
            case ["hang", _]:
                return self._trade()
            case ["give", _, _]:
                return A_WIN * 3
            case ["cookie"]:
                return self._deed_at(monster, view.monsters[monster]) * 2
            case ["peek", cell]:
                return self._peek(cell)
            case ["steal", victim, sock]:
                return self._thefts(monster, view.monsters[monster])[victim, sock]
            case ["swap", one, other]:
                return self._swap(one, other)
            case ["search"]:
                return self._search(here)
            case ["take", sock]:
                return self._loot(here)[sock]
            case ["torch"]:
                return A_WIN * 2 * (sum(self._peek(cell) > 0 for cell in NEXT_TO[here]) > 1)
            case _:
                return 0.001

    def _search(self, cell: Cell) -> float:
        if cell in self.known or cell in self.view.emptied:
            return A_FIND if cell in self.finds else 0
        return A_FIND * self.odds

    def _sock(self, sock: Sock, elf: Elf) -> float:
        return self._pair(elf) if socks.matches(sock, elf.odd) and not elf.dressed else 0.8

    def _pair(self, elf: Elf) -> float:
        team = self.view.team
        missing = team.goal - self.view.pairs if team else PAIRS_TO_WIN - len(elf.pairs)
        return A_WIN if missing == 1 else 1.6

    def _trade(self) -> float:
        """It makes a pair, but brings no more socks."""
        return 0.7 * self._pair(self.elf) if self.view.trades else 0

    def _wash(self, cell: Cell) -> float:
        drum = self.view.drum if cell in washer.WITHIN_REACH else ()
        return max((self._sock(sock, self.elf) for sock in drum), default=0)

    def _harmless(self, monster: Monster) -> float:
        """Together: a monster that can rob nobody, and has something to show if it sleeps."""
        view = self.view
        cell = (view.monsters[monster], *view.plans[monster])[-1]
        exposed = (elf for seat, elf in view.elves.items() if seat not in view.safe)
        robs = any(elf.odd and elf.cell in NEXT_TO[cell] for elf in exposed)
        return max(self._wash(cell), *map(self._peek, NEXT_TO[cell])) - robs - (cell in self.finds)

    def _loot(self, cell: Cell) -> dict[str, float]:
        lair = self.view.lairs[LAIR_NEXT_TO[cell]] if cell in LAIR_NEXT_TO else ()
        return {sock: self._sock(sock, self.elf) for sock in lair}

    def _gain(self, cell: Cell) -> float:
        view = self.view
        deed = max([self._search(cell), self._trade(), *self._loot(cell).values()])
        gifts = elf_part.gifts(self.elf, cell, view.elves) if view.team else []
        return deed + max((0.7 * self._sock(sock, view.elves[to]) for to, sock in gifts), default=0)

    def _standing_on(self, cell: Cell) -> float:
        """What can be had there now, and a little for being nearer to the next thing."""
        goals = [c for c in (*self.finds, *LAIR_NEXT_TO) if c != cell and self._gain(c) > 0.7]
        later = max((min(self._gain(c), 3) / (1 + _turns(cell, c)) for c in goals), default=0)
        if self.view.team and self.view.turn in self.view.at_risk:
            monsters = self.view.monsters.values()
            later -= 0.2 * sum(straight_distance(cell, at) <= STRIDE + 1 for at in monsters)
        if not self.looks_ahead:
            return self._gain(cell) + later / 5
        # An elf at the wall can be robbed from fewer sides, and one near a monster more easily.
        near = sum(distance(cell, monster) < STEPS for monster in self.view.monsters.values())
        return self._gain(cell) + later / 2 - 0.01 * near * len(NEXT_TO[cell]) * bool(self.elf.odd)

    def _peek(self, cell: Cell) -> float:
        if cell in self.known or cell in self.view.emptied or cell not in TILED:
            return 0
        odds = max(self.odds, 0.1) if self.view.team else self.odds
        return A_FIND * odds * (1 if cell in self.reach and not self.finds else 0.7)

    def _thefts(self, monster: Monster, cell: Cell) -> dict[tuple[str, str], float]:
        view, thefts = self.view, dict[tuple[str, str], float]()
        for seat, victim in view.elves.items():
            if seat not in view.at_risk or victim.cell not in NEXT_TO[cell]:
                continue
            for sock in victim.odd:
                worth = (0.4 + 0.25 * len(victim.pairs)) / (len(view.elves) - 1) ** 0.5
                at_hand = any(door in self.reach for door in NEXT_TO[LAIRS[monster]])
                share = 0.7 if at_hand and self.looks_ahead else 0.1
                # A boomerang sock would only come back, with another.
                worth = 0 if sock == "boomerang" else worth
                thefts[seat, sock] = worth + share * self._sock(sock, self.elf)
        return thefts

    def _swap(self, one: Cell, other: Cell) -> float:
        """Worth it only to bring a find into reach."""
        brings = any(
            far in self.finds and far not in self.reach and near in self.reach
            for far, near in ((one, other), (other, one))
        )
        return 1.0 if brings and self.looks_ahead else 0

    def _deed_at(self, monster: Monster, cell: Cell) -> float:
        thefts = self._thefts(monster, cell).values()
        return max([*map(self._peek, NEXT_TO[cell]), self._wash(cell), *thefts])

    def _visit(self, monster: Monster, cell: Cell) -> float:
        worth = self._deed_at(monster, cell) - (2 * A_FIND if cell in self.finds else 0)
        if self.looks_ahead:
            # A monster that stands on a rival's tile keeps the rival off it, asleep or not.
            rivals = [seat for seat in self.view.elves if seat != self.view.turn]
            blocks = any(self.known.get(cell) in _wanted_by(rival, self.view) for rival in rivals)
            worth += A_FIND * (blocks and cell not in self.view.face_up)
            worth += A_FIND * (self.view.monsters[monster] in self.finds)
        return worth

    def _best_visit(self, monster: Monster) -> float:
        cells = monster_paths(self.view.monsters[monster], self.figures, self.tunnels)
        return max(self._visit(monster, cell) for cell in cells)


def _wanted_by(seat: Colour, view: HuntView) -> set[str]:
    left = view.elves[seat].tokens
    return {f"{seat}:{kind}" for kind in (FURNITURE if left and view.tokens == "any" else left)}


def _turns(one: Cell, other: Cell) -> int:
    return -(-distance(one, other) // STEPS)
