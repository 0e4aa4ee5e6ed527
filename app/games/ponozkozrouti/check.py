"""Whether a hunt from outside is one that the rules, the views and the bots can go on with."""

from collections import Counter
from collections.abc import Sequence

from app.games.ponozkozrouti import elf_part, line, monster_part, socks, strengths, washer
from app.games.ponozkozrouti.campaign.progress import ALL_ROOMS, Campaign, opened
from app.games.ponozkozrouti.floor import CELLS, FURNITURE, MONSTERS, TILED, TILES, Cell
from app.games.ponozkozrouti.memory import Memory
from app.games.ponozkozrouti.rules import TORCH_CHARGES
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
    Shining,
)
from app.games.protocol import Colour, insist


def check(
    hunt: Hunt, seats: Sequence[Colour], memories: Sequence[Memory], campaign: Campaign | None
) -> None:
    shut = set(ALL_ROOMS) - set(opened(campaign) if campaign else ())
    insist(len(set(hunt.rules)) == len(hunt.rules) and shut.isdisjoint(hunt.rules), "rules")
    insist(tuple(hunt.elves) == tuple(seats), "elves")
    insist(hunt.turn in seats, "turn")
    insist(hunt.turns >= 0, "turns")
    insist(hunt.smelly is None or (hunt.smelly in seats and "smelly" in hunt.rules), "smelly")
    for name, helped in (("auto", hunt.auto), ("safe", hunt.safe), ("hands", hunt.hands)):
        insist(helped == tuple(seat for seat in seats if seat in helped), name)
    _check_team(hunt, campaign)
    _check_floor(hunt)
    for seat, elf in hunt.elves.items():
        _check_elf(hunt, seat, elf)
    _check_socks(hunt)
    insist(_phase_fits(hunt) and not hunt.decided, "phase")
    for memory in memories:
        # A bot that has missed a swap remembers wrongly, so this need not agree with the floor.
        insist(all(c in TILED and tile in TILES for c, tile in memory.tiles.items()), "memory")


def _check_team(hunt: Hunt, campaign: Campaign | None) -> None:
    insist("smelly" in hunt.rules or not hunt.whiffs, "whiffs")
    if team := hunt.team:
        insist(team.goal == strengths.GOALS.get(len(hunt.elves)), "team")
        insist(0 < team.limit <= strengths.HIGHEST_LIMIT and 0 < team.wakes < 100, "team")
        insist(not team.king or (campaign and campaign.all_open), "team")


def _check_floor(hunt: Hunt) -> None:
    insist(set(hunt.tiles) == set(TILED) and sorted(hunt.tiles.values()) == sorted(TILES), "tiles")
    monsters = {*MONSTERS, "king"} if hunt.team and hunt.team.king else set(MONSTERS)
    insist(hunt.die in (None, "any", *monsters), "die")
    insist(set(hunt.monsters) == monsters and hunt.figures <= set(CELLS), "monsters")
    insist(len(hunt.figures) == len(hunt.monsters) + len(hunt.elves), "monsters")
    insist(_are_tiled(hunt.face_up) and not (hunt.face_up and "drawers" in hunt.rules), "face_up")
    pays_once = "drawers" in hunt.rules and hunt.tokens == "any"
    insist(_are_tiled(hunt.emptied) and (pays_once or not hunt.emptied), "emptied")
    if hunt.shown is not None:
        just_searched = isinstance(hunt.phase, Roll | MoveElf | Draw)
        insist(hunt.is_face_down(hunt.shown) and just_searched, "shown")
    insist(all(s in hunt.elves and _are_tiled(cells) for s, cells in hunt.seen.items()), "seen")


def _check_elf(hunt: Hunt, seat: Colour, elf: Elf) -> None:
    insist(elf.cell in TILED, "elves")
    insist(not elf.drawn or (seat == hunt.turn and isinstance(hunt.phase, Draw)), "drawn")
    insist(0 <= elf.cookies <= ("cookies" in hunt.rules), "cookies")
    insist(0 <= elf.charges <= TORCH_CHARGES * ("torch" in hunt.rules), "charges")
    insist(elf.tokens == tuple(kind for kind in FURNITURE if kind in elf.tokens), "tokens")
    if "drawers" not in hunt.rules:
        left = Elf(elf.cell)
        for cell in hunt.face_up:
            left = left.without_token(hunt.token_for(seat, left, hunt.tiles[cell]))
        insist(elf.tokens == left.tokens, "tokens")


def _check_socks(hunt: Hunt) -> None:
    insist(set(hunt.lairs) == set(MONSTERS), "lairs")
    insist(all(count >= 0 for count in hunt.bag.values()), "bag")
    found = Counter(hunt.bag) + Counter(sock for lair in hunt.lairs.values() for sock in lair)
    pairs = list(hunt.team.kept if hunt.team else ())
    for elf in hunt.elves.values():
        found.update(elf.odd + elf.drawn)
        pairs += elf.pairs
    found.update(sock for pair in pairs for sock in pair)
    insist(all(socks.pair_up(pair, at_most=1)[0] == (pair,) for pair in pairs), "pairs")
    found.update([*hunt.drum, *hunt.line, *(hunt.team.eaten if hunt.team else ())])
    insist(len(hunt.drum) <= washer.SOCKS * ("washer" in hunt.rules), "drum")
    insist(len(hunt.line) == line.SOCKS * ("line" in hunt.rules), "line")
    insist(all(seat in hunt.elves and lair in MONSTERS for seat, lair in hunt.flying), "flying")
    insist("boomerang" in hunt.rules or not hunt.flying, "flying")
    bag = socks.full_bag(boomerangs="boomerang" in hunt.rules, together=hunt.team is not None)
    every = socks.put_back(bag, socks.RAINBOWS if "rainbow" in hunt.rules else ())
    insist(found == Counter(every) and hunt.bag.keys() == every.keys(), "socks")
    for elf in hunt.elves.values():
        insist(elf.dressed or not socks.pair_up(elf.odd, at_most=1)[0], "odd")
        insist(elf.for_the_team or len(elf.pairs) < socks.PAIRS_TO_WIN + bool(hunt.team), "pairs")
        insist(hunt.team or not elf.for_the_team, "team")


def _phase_fits(hunt: Hunt) -> bool:
    here = hunt.elf.cell
    match hunt.phase:
        case (
            MoveMonster(monster) | Lift(monster) | Awake(monster) | Hungry(monster)
            | Dozing(monster) | Peeking(monster)
            | MoveElf(str() as monster) | ElfMoved(_, MoveElf(str() as monster))
        ) if monster not in hunt.monsters:  # fmt: skip
            return False
        case MoveMonster() | Awake() | MoveElf(str()) | ElfMoved(_, MoveElf(str())) if hunt.team:
            return False
        case Lift():
            return hunt.turn in hunt.hands
        case Draw(left):
            most = min(elf_part.SOCKS_FOR_A_TOKEN - len(hunt.elf.drawn), sum(hunt.bag.values()))
            return hunt.turn in hunt.hands and 0 < left <= most
        case Hungry():
            return bool(hunt.team and hunt.elf.cookies)
        case Dozing():
            return hunt.team is not None
        case ChooseMonster():
            return bool(monster_part.movable(hunt))
        case MoveMonster(monster):
            return bool(monster_part.paths(hunt, monster))
        case Peeking(monster, cell):
            return cell in hunt.face_down_next_to(hunt.monsters[monster])
        case ElfMoved(origin):
            return origin in TILED and origin not in hunt.figures - {here}
        case Shining(cells):
            return "torch" in hunt.rules and bool(cells) and cells == hunt.face_down_next_to(here)
        case HasLooked():
            return "torch" in hunt.rules or hunt.team is not None
        case _:
            return not isinstance(hunt.phase, Over)


def _are_tiled(cells: Sequence[Cell]) -> bool:
    return len(set(cells) & set(TILED)) == len(cells)
