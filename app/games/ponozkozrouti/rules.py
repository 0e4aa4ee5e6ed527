"""Setting a hunt up, and which part of the rules each action goes to."""

from typing import cast, get_args

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.once import once
from app.games.ponozkozrouti import (
    boomerangs,
    dressing,
    elf_part,
    line,
    monster_part,
    socks,
    strengths,
    together,
    washer,
)
from app.games.ponozkozrouti import events as told
from app.games.ponozkozrouti.campaign import house_rules, progress
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.floor import (
    ELF_STARTS,
    KING_START,
    LAIRS,
    MONSTERS,
    TILED,
    TILES,
    Monster,
)
from app.games.ponozkozrouti.socks import Sock
from app.games.ponozkozrouti.state import (
    Awake,
    ChooseMonster,
    Dozing,
    Draw,
    Elf,
    ElfMoved,
    HasLooked,
    Hungry,
    Hunt,
    Lift,
    MoveElf,
    MoveMonster,
    Over,
    Peeking,
    Roll,
    Rule,
    Shining,
    Strength,
    Team,
    Tokens,
)
from app.games.protocol import Colour, IllegalActionError, Option, Options, Result, Turn, seat_after

OLDEST_WITH_AUTO_MONSTERS = 5
OLDEST_WITH_HANDS = 9
VARIANTS = (
    Option("together", ("off", *get_args(Strength))),
    Option("tokens", get_args(Tokens)),
    Option("gentle", ("off", "on")),
    Option("drawers", ("off", "on")),
    Option("swap", ("off", "on")),
    Option("memory", ("off", "on"), per_seat=True, for_little="on", for_bots="off"),
    Option(
        "monsters",
        ("tap", "auto"),
        per_seat=True,
        for_bots="tap",
        ladder=("auto", "tap"),
        for_age=lambda age: "auto" if age <= OLDEST_WITH_AUTO_MONSTERS else "tap",
    ),
    Option("safe", ("off", "on"), per_seat=True, for_little="on", for_bots="off"),
    Option(
        "hands",
        ("off", "on"),
        per_seat=True,
        for_bots="off",
        for_age=lambda age: "on" if age <= OLDEST_WITH_HANDS else "off",
        stored_as="lifts",
    ),
)
TORCH_CHARGES = 2


def options(house: progress.Campaign | None) -> tuple[Option, ...]:
    return VARIANTS + (house_rules.options(house) if house else ())


def start(seats: tuple[Colour, ...], options: Options, chance: Chance) -> Hunt:
    def seats_with(name: str, value: str) -> tuple[Colour, ...]:
        """A logged start lacks the options that are newer than it."""
        return tuple(seat for seat in seats if options.seats.get(seat, {}).get(name) == value)

    house, chosen = options.campaign, options.room
    rules = house_rules.rules_in_force(house, chosen)
    safe = seats_with("safe", "on")
    # Where everybody is safe, the monsters are as good as gentle.
    in_effect: tuple[Rule, ...] = tuple({*rules, "gentle"}) if safe == seats else rules
    team = _team(len(seats), in_effect, options)
    tiles = dict(zip(TILED, chance.shuffled(TILES), strict=True))
    bag = socks.full_bag(boomerangs="boomerang" in rules, together=team is not None)
    bag, drawn = socks.draw(bag, len(seats), chance)
    bag, drum = socks.draw(bag, washer.SOCKS * ("washer" in rules), chance)
    bag, hung = socks.draw(bag, line.SOCKS * ("line" in rules), chance)
    bag, hidden = socks.draw(bag, len(LAIRS) * ("tunnels" in rules), chance)
    last = house.starter if house else None
    starter = seat_after(last, seats) if last else chance.choice(seats)
    return Hunt(
        rules=rules,
        tiles=tiles,
        monsters={**LAIRS, "king": KING_START} if team and team.king else dict(LAIRS),
        lairs={monster: hidden[i : i + 1] for i, monster in enumerate(MONSTERS)},
        bag=socks.put_back(bag, socks.RAINBOWS if "rainbow" in rules else ()),
        elves={
            seat: Elf(
                ELF_STARTS[seat],
                odd=(sock,),
                cookies=int("cookies" in rules),
                charges=TORCH_CHARGES if "torch" in rules else 0,
                for_the_team=team is not None and options.edition > 1,
            )
            for seat, sock in zip(seats, drawn, strict=True)
        },
        starter=starter,
        turn=starter,
        phase=MoveElf(),
        seen=dict.fromkeys(options.seats_with("memory", "on"), ()),
        # A logged start that names no rule for tokens must replay as it was played.
        tokens=cast(Tokens, options.room.get("tokens", "matching")),
        auto=seats_with("monsters", "auto"),
        team=team,
        # A logged start that does not name `together` is from before the smelly sock could whiff.
        whiffs="smelly" in rules and "together" in chosen and bool(team or "gentle" in in_effect),
        drum=drum,
        line=hung,
        safe=safe,
        hands=seats_with("hands", "on"),
    )


def _team(elves: int, rules: tuple[Rule, ...], options: Options) -> Team | None:
    house, strength = options.campaign, options.room.get("together", "off")
    king_tries = house.king_tries if house and house_rules.king_comes(house, options.room) else None
    if strength != "off":
        return strengths.team(cast(Strength, strength), elves, rules, king_tries)
    return None if king_tries is None else strengths.team("normal", elves, rules, king_tries)


def played_with(hunt: Hunt) -> dict[str, str]:
    """The rooms of a surprise count as switched on."""
    return {rule: "on" if rule in hunt.rules else "off" for rule in get_args(Rule)} | {
        "together": hunt.team.strength if hunt.team else "off",
        "tokens": hunt.tokens,
        "king": "on" if "king" in hunt.monsters else "off",
        "surprise": "off",
    }


@once
def actions(hunt: Hunt) -> Turn | None:
    match hunt.phase:
        case Roll():
            offered = ["roll"]
        case ChooseMonster():
            offered = [f"monster:{monster}" for monster in monster_part.movable(hunt)]
        case MoveMonster(monster):
            offered = monster_part.moves(hunt, monster)
        case Lift():
            offered = ["lift"]
        case Draw():
            offered = ["draw"]
        case Awake(monster):
            offered = [*monster_part.deeds(hunt, monster), "pass"]
        case Hungry():
            offered = ["cookie", "pass"]
        case Dozing(monster):
            offered = [*monster_part.tricks(hunt, monster), "pass"]
        case Peeking() if hunt.team or hunt.turn in hunt.auto:
            # The tile stays in sight while the child picks where to run, which saves a tap.
            offered = [*elf_part.moves(hunt, MoveElf()), "done"]
        case Peeking() | Shining():
            offered = ["done"]
        case MoveElf():
            offered = elf_part.moves(hunt, hunt.phase)
        case ElfMoved():
            offered = [*elf_part.deeds(hunt), "pass", "back"]
        case HasLooked():
            offered = [*elf_part.deeds(hunt), "pass"]
        case Over():
            return None
    return Turn(hunt.turn, tuple(offered))


def result(hunt: Hunt) -> Result | None:
    return Result(hunt.winners, hunt.turns) if isinstance(hunt.phase, Over) else None


def apply(hunt: Hunt, action: str, chance: Chance) -> tuple[Hunt, list[Event]]:
    turn = actions(hunt)
    if turn is None or action not in turn.actions:
        raise IllegalActionError(action)
    events: list[Event] = []
    hunt = _do(replace(hunt, shown=None), action.split(":"), chance, events)
    if hunt.team and isinstance(hunt.phase, MoveMonster):
        hunt = together.prowl(hunt, hunt.phase.monster, chance, events)
    return dressing.finish_if_decided(hunt, events), events


def leave(hunt: Hunt, seat: Colour, _chance: Chance) -> tuple[Hunt, list[Event]]:
    """The elf's socks go back into the bag, but a team keeps its pairs. Its tiles stay."""
    elf, team = hunt.elves[seat], hunt.team
    kept, undone = (elf.pairs, ()) if elf.for_the_team else ((), elf.pairs)
    if team:
        team = replace(team, goal=strengths.GOALS[len(hunt.elves) - 1], kept=team.kept + kept)
    hunt = replace(
        hunt,
        elves={other: each for other, each in hunt.elves.items() if other != seat},
        seen={other: cells for other, cells in hunt.seen.items() if other != seat},
        bag=socks.put_back(
            hunt.bag, [*elf.odd, *elf.drawn, *(sock for pair in undone for sock in pair)]
        ),
        auto=tuple(other for other in hunt.auto if other != seat),
        safe=tuple(other for other in hunt.safe if other != seat),
        hands=tuple(other for other in hunt.hands if other != seat),
        smelly=None if hunt.smelly == seat else hunt.smelly,
        flying=tuple(each for each in hunt.flying if each[0] != seat),
        team=team,
    )
    if hunt.turn == seat:
        following = seat_after(seat, tuple(hunt.elves))
        hunt = replace(hunt, turn=following, phase=Roll() if hunt.turns else MoveElf())
    events: list[Event] = [told.Left(hunt.turn, hunt.pairs, team.goal)] if team else []
    return dressing.finish_if_decided(hunt, events), events


def _do(hunt: Hunt, words: list[str], chance: Chance, events: list[Event]) -> Hunt:
    if hunt.looked_at:
        events.append(told.Done(hunt.turn, hunt.looked_at))
    match hunt.phase, words:
        case Roll(), _:
            hunt = boomerangs.fly_home(hunt, events)
            return hunt if hunt.decided else monster_part.roll(hunt, chance, events)
        case ChooseMonster(), [_, chosen]:
            return monster_part.choose(hunt, cast(Monster, chosen), events)
        case MoveMonster(monster) | Awake(monster), ["move", cell]:
            return monster_part.move(hunt, monster, cell, chance, events)
        case Lift(monster), _:
            lift = together.lift if hunt.team else monster_part.lift
            return lift(hunt, monster, chance, events)
        case Draw() as due, _:
            return elf_part.draw(hunt, due, chance, events)
        case Awake(monster) | Dozing(monster), ["peek", cell]:
            return monster_part.peek(hunt, monster, cell, events)
        case Awake(monster), ["steal", victim, sock]:
            return monster_part.steal(hunt, monster, cast(Colour, victim), cast(Sock, sock), events)
        case _, ["swap", one, other]:
            return monster_part.swap(hunt, one, other, events)
        case _, ["wash"]:
            return washer.wash(hunt, events)
        case Hungry(monster), ["cookie"]:
            return together.feed(hunt, monster, events)
        case Hungry(monster), _:
            return together.feast(hunt, monster, chance, events)
        case Peeking(), ["move", cell]:
            return elf_part.move(hunt, MoveElf(), cell, chance, events)
        case Awake() | Dozing() | Peeking(), _:
            return replace(hunt, phase=MoveElf())
        case MoveElf(sleeper=str() as sleeper), ["cookie"]:
            return monster_part.feed(hunt, sleeper, events)
        case MoveElf() as phase, ["move", cell]:
            return elf_part.move(hunt, phase, cell, chance, events)
        case ElfMoved() as moved, ["back"]:
            return elf_part.back(hunt, moved, events)
        case Shining(), _:
            return elf_part.switch_off(hunt, chance, events)
        case _, ["torch"]:
            return elf_part.shine(hunt, events)
        case _, ["search"]:
            return elf_part.search(hunt, chance, events)
        case _, ["take", sock]:
            return elf_part.take(hunt, cast(Sock, sock), chance, events)
        case _, ["hang", sock]:
            return elf_part.end_turn(line.hang(hunt, cast(Sock, sock), events), chance, events)
        case _, ["give", to, sock]:
            return elf_part.give(hunt, cast(Colour, to), cast(Sock, sock), chance, events)
        case _:
            return elf_part.end_turn(hunt, chance, events)
