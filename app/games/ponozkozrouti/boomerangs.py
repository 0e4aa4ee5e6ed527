"""The attic's rule: a stolen boomerang sock flies home, and brings a friend."""

from msgspec.structs import replace

from app.games.ponozkozrouti import dressing, socks
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.socks import Sock
from app.games.ponozkozrouti.state import Hunt


def fly_home(hunt: Hunt, events: list[Event]) -> Hunt:
    """Returns stolen boomerang socks to the player on turn, if they are still in the lair."""
    for owner, monster in hunt.flying:
        if owner != hunt.turn or "boomerang" not in hunt.lairs[monster]:
            continue
        lair = socks.without(hunt.lairs[monster], "boomerang")
        home: tuple[Sock, ...] = ("boomerang",)
        if lair:
            friend = socks.best_for(socks.pair_up(hunt.elf.odd + home, at_most=1)[1], lair)
            home, lair = (*home, friend), socks.without(lair, friend)
        events.append(told.Flew(owner, monster, home))
        hunt = replace(hunt, lairs={**hunt.lairs, monster: lair})
        hunt = dressing.gain(hunt, owner, home, events)
    return replace(hunt, flying=tuple(each for each in hunt.flying if each[0] != hunt.turn))
