"""What the rules page, the cards and the switches say of Ponožkožrouti, held against its engine."""

import random
from itertools import pairwise, product

import pytest
from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti import GAME
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti.campaign.progress import ALL_ROOMS, Campaign
from app.games.protocol import COLOURS, Options
from harness.screen import Screen

HAPPENS, NEVER = True, False
CLAIMS = {
    "steals an odd sock from an elf": ("a theft", HAPPENS),
    "or steals one from an elf": ("a theft", HAPPENS),
    "No monster can steal a pair": ("a theft", HAPPENS),
    "Stolen socks lie in the corners": ("a theft", HAPPENS),
    "It peeks under a tile beside it, or goes on": ("a theft", NEVER),
    "It eats a sock from the bag.": ("a theft", NEVER),
    "Monsters never steal": ("a theft", NEVER),
    "It eats a sock from the bag": ("a meal", HAPPENS),
    "Move it one to three steps": ("a monster is moved by hand", HAPPENS),
    "A monster goes by itself, two steps": ("a monster is moved by hand", NEVER),
    "If it shows all four, you choose": ("a free choice", HAPPENS),
    "The King is on it too": ("the King is rolled", HAPPENS),
    "The King never nods off by himself": ("the King sleeps by himself", NEVER),
    "The first to wear three wins": ("a team", NEVER),
    "At this table: Fill your row": ("a team", HAPPENS),
    "give them a sock that makes a pair": ("a gift", HAPPENS),
    "one of your four tokens": ("another token pays", HAPPENS),
    "the token that has the same picture": ("another token pays", NEVER),
    "look for socks in the lairs": ("a free sock", NEVER),
    "you get a sock every turn": ("a free sock", HAPPENS),
    "you may take a sock from it": ("a sock from a lair", HAPPENS),
    "Even a tile of your own colour is turned back": ("a tile stays up", NEVER),
    "A monster that wakes may swap": ("swap while awake", HAPPENS),
    "While a monster sleeps, you may swap": ("swap while dozing", HAPPENS),
    "A rainbow sock makes a pair with any other": ("an unlike pair", HAPPENS),
    "Robbed? You get the smelly sock": ("the robbed one stinks", HAPPENS),
    "monsters leave you alone": ("the smelly one is robbed", NEVER),
    "Found nothing? You get the smelly sock": ("the searcher stinks", HAPPENS),
    "next time it wakes your monster": ("Whiffed, then Woke", HAPPENS),
    "next time it puts the monster to sleep": ("Whiffed, then Slept", HAPPENS),
    "wake your monster with a cookie": ("Fed, then Woke", HAPPENS),
    "back to sleep with a cookie": ("Fed, then Slept", HAPPENS),
    "you may shine under the tiles": ("a light", HAPPENS),
    "An awake monster by the washing machine": ("wash while awake", HAPPENS),
    "While a monster sleeps by the washing machine": ("wash while dozing", HAPPENS),
    "Find a boomerang sock, and you go again": ("Drew, then Again", HAPPENS),
    "A stolen one flies back, with a friend if the lair has one": ("a flight", HAPPENS),
    "you may hang up an odd sock": ("a trade", HAPPENS),
}
"""A phrase, what it is about, and whether that happens in play wherever the phrase is shown."""
CHANGING = {
    "together": ("off", "easy"),
    "king": ("off", "on"),
    "gentle": ("off", "on"),
    "safe": ("off", "on"),
    "tunnels": ("off", "on"),
}
SWITCHED_ON = dict.fromkeys((*ALL_ROOMS, "swap", "drawers"), "on")
GAMES, TURNS = 4, 30


def facts(before, action: str, events) -> set[str]:
    """What one move shows of the rules."""
    step = before.phase.__struct_config__.tag
    names = [type(event).__name__ for event in events]
    found = {f"{action.partition(':')[0]} while {step}"}
    found |= {f"{one}, then {other}" for one, other in pairwise(names)}
    found |= {"a team"} if before.team else set()
    found |= {"a monster is moved by hand"} if step == "move-monster" else set()
    found |= {"a free sock"} if "Drew" in names and not before.elf.tokens else set()
    for event in events:
        match event:
            case told.Stole(victim=victim) | told.Ate(victim=str() as victim):
                found.add("a theft")
                found |= {"the smelly one is robbed"} if victim == before.smelly else set()
            case told.Rolled(face="any"):
                found.add("a free choice")
            case told.Rolled(face="king"):
                found.add("the King is rolled")
            case told.Slept(monster="king") if not {"Fed", "Whiffed"} & {*names}:
                found.add("the King sleeps by himself")
            case told.Searched(stays_up=True):
                found.add("a tile stays up")
            case told.Searched(token=str() as token) if not event.tile.endswith(token):
                found.add("another token pays")
            case told.Paired(pair=(one, other)) if one != other:
                found.add("an unlike pair")
            case told.Stank():
                found.add("the robbed one stinks" if "Stole" in names else "the searcher stinks")
    simple = {"Ate": "a meal", "Gave": "a gift", "Took": "a sock from a lair", "Shone": "a light"}
    simple |= {"Flew": "a flight", "Hung": "a trade"}
    return found | {simple[name] for name in names if name in simple}


def happenings(chosen: dict[str, str], awaited: set[str]) -> set[str]:
    """Plays a few games at random, and more for as long as something rare is still awaited."""
    house = Campaign(48, 48, ("red",) * 48, doors=8, seasons_began=(12,))
    seats = {seat: {"memory": "off", "safe": chosen["safe"]} for seat in COLOURS}
    luck, found = random.Random(0), set()
    for number in range(30 * GAMES):
        if number >= GAMES and awaited <= found:
            break
        chance = Chance(luck.randrange)
        hunt = GAME.start(COLOURS, Options(chosen, seats, house), chance)
        hunt = hunt.with_elf(replace(hunt.elf, tokens=()))
        while (turn := GAME.actions(hunt)) and hunt.turns < TURNS:
            # By the verb first, or the many places to move to would crowd out the deeds.
            verb = luck.choice(sorted({action.partition(":")[0] for action in turn.actions}))
            action = luck.choice([each for each in turn.actions if each.startswith(verb)])
            after, events = GAME.apply(hunt, action, chance)
            hunt, found = after, found | facts(hunt, action, events)
    return found


def said_of_this_table(host, together: bool) -> str:
    """Without what is only offered: switches that are off, and the pages of other variants."""
    book = host.http.get("/rules/ponozkozrouti", params={"room": host.link[3:]}).text
    pages = [Screen(page).text() for page in book.split("<li")[1:]]
    ours = [p for p in pages if "If you like" not in p and (together or "Together:" not in p)]
    lobby = host.look()
    rooms = [host.get(f"inside?part&room={name}") for name in lobby.values(".revisit", "value")]
    cards = [Screen(room.text).text(".rule-card") for room in rooms]
    return " ".join([*ours, lobby.text(".switch[aria-pressed=true]"), *cards])


@pytest.mark.thorough
def test_every_rule_does_what_its_words_say_under_each_mix_that_changes_it(house):
    host, guest = house(games=24, seasons=2)
    host.http.headers["Accept-Language"] = "en"
    host.do(f"game:{GAME.id}", *(f"option:{name}:on" for name in SWITCHED_ON))
    met = set()
    for number, values in enumerate(product(*CHANGING.values())):
        mix = dict(zip(CHANGING, values, strict=True))
        mix["tokens"] = "any" if number % 3 else "matching"
        host.do(*(f"option:{name}:{value}" for name, value in mix.items()))
        guest.do(f"option:safe:{mix['safe']}")
        words = said_of_this_table(host, mix["together"] != "off" or mix["king"] == "on")
        claimed = {phrase: claim for phrase, claim in CLAIMS.items() if phrase in words}
        found = happenings(SWITCHED_ON | mix, {fact for fact, does in claimed.values() if does})
        untrue = [phrase for phrase, (fact, does) in claimed.items() if (fact in found) != does]
        assert not untrue, mix
        met |= claimed.keys()
    assert met == CLAIMS.keys()
