"""An elf gets socks and puts its pairs on, which may end the hunt."""

from msgspec.structs import replace

from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti import socks
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.socks import PAIRS_TO_WIN, Sock
from app.games.ponozkozrouti.state import Hunt, Over
from app.games.protocol import Colour


def gain(hunt: Hunt, seat: Colour, gained: tuple[Sock, ...], events: list[Event]) -> Hunt:
    elf = hunt.elves[seat]
    held = elf.odd + gained
    at_most = len(held) if elf.for_the_team else PAIRS_TO_WIN - len(elf.pairs)
    pairs, odd = socks.pair_up(held, at_most)
    events += [told.Paired(seat, pair, len(elf.pairs) + i) for i, pair in enumerate(pairs)]
    return hunt.with_elf(replace(elf, odd=odd, pairs=elf.pairs + pairs), seat)


def lose(hunt: Hunt, seat: Colour, sock: Sock) -> Hunt:
    elf = hunt.elves[seat]
    return hunt.with_elf(replace(elf, odd=socks.without(elf.odd, sock)), seat)


def finish_if_decided(hunt: Hunt, events: list[Event]) -> Hunt:
    if isinstance(hunt.phase, Over) or not hunt.decided:
        return hunt
    events.append(told.Won(hunt.turn) if hunt.winners else told.Lost(hunt.turn))
    return replace(hunt, phase=Over(), turns=hunt.turns + 1)
