"""The garden's rule: an elf hangs up one odd sock, and takes down the mate of another."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.games.ponozkozrouti import dressing, socks
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.socks import Sock
from app.games.ponozkozrouti.state import Elf, Hunt

SOCKS = 3


def trades(elf: Elf, line: Sequence[Sock]) -> dict[Sock, Sock]:
    """What the elf may hang up, and what it would take. Only a trade that makes a pair."""
    if elf.dressed or not line:
        return {}
    kept = {sock: socks.without(elf.odd, sock) for sock in elf.odd}
    taken = {sock: socks.best_for(rest, line) for sock, rest in kept.items()}
    return {sock: mate for sock, mate in taken.items() if socks.matches(mate, kept[sock])}


def hang(hunt: Hunt, sock: Sock, events: list[Event]) -> Hunt:
    taken = trades(hunt.elf, hunt.line)[sock]
    events.append(told.Hung(hunt.turn, sock, taken))
    peg = hunt.line.index(taken)
    hunt = replace(hunt, line=(*hunt.line[:peg], sock, *hunt.line[peg + 1 :]))
    return dressing.gain(dressing.lose(hunt, hunt.turn, sock), hunt.turn, (taken,), events)
