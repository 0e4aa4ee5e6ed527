"""`ustolu simulate`: bots play whole games, to show how long they take and who wins."""

import random
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import Annotated, Any

import msgspec
import typer

from app.commands.errors import CommandError
from app.games.chance import Chance
from app.games.protocol import (
    COLOURS,
    FEWEST_PLAYERS,
    LEVELS,
    AnyGame,
    Colour,
    Level,
    Options,
)
from app.games.registry import GAMES

MOST_MOVES = 20_000
"""A game that is still going after this many actions counts as unfinished."""


class Summary(msgspec.Struct, frozen=True):
    games: int
    unfinished: int
    mean_turns: float | None
    """Of the finished games."""
    wins: dict[Colour, int]
    """A shared win counts for each winner, and a game that nobody won for none."""
    won: int = 0
    """The games that all the players won together."""


def simulate(
    game: Annotated[str, typer.Argument(help=f"One of: {', '.join(GAMES)}.")],
    players: Annotated[int, typer.Option(min=FEWEST_PLAYERS, max=len(COLOURS))] = FEWEST_PLAYERS,
    games: Annotated[int, typer.Option(min=1)] = 1000,
    seed: Annotated[int | None, typer.Option(help="The same seed plays the same games.")] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="May be repeated. A seat's option goes to all."),
    ] = None,
    bots: Annotated[
        str, typer.Option(metavar="LEVEL,...", help="A level for each seat, or one for all.")
    ] = "normal",
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Let bots play, and report how long the games took and who won."""
    _require("game", game, among=GAMES)
    seats = COLOURS[:players]
    levels = _levels(bots, seats)
    options = _options(GAMES[game], option or [], seats)
    below = random.Random(seed).randrange
    rules = GAMES[game]
    turns: list[int] = []
    wins = dict.fromkeys(seats, 0)
    won = 0
    for _ in range(games):
        end = _play(rules, levels, options, Chance(below))
        if result := rules.result(end):
            turns.append(result.turns)
        winners = rules.winners_of(end)
        won += len(winners) == players
        for winner in winners:
            wins[winner] += 1
    summary = Summary(
        games=games,
        unfinished=games - len(turns),
        mean_turns=fmean(turns) if turns else None,
        wins=wins,
        won=won,
    )
    typer.echo(msgspec.json.encode(summary).decode() if as_json else _in_words(summary, levels))


def _play(game: AnyGame, levels: Mapping[Colour, Level], options: Options, chance: Chance) -> Any:
    """The last position."""
    state = game.start(tuple(levels), options, chance)
    memories = {
        seat: game.remember(game.memory_type(), level, game.view(state, seat), (), chance)
        for seat, level in levels.items()
    }
    for _ in range(MOST_MOVES):
        turn = game.actions(state)
        if turn is None:
            break
        mover = turn.seat
        action = game.bot(game.view(state, mover), memories[mover], levels[mover], chance)
        state, events = game.apply(state, action, chance)
        for seat, level in levels.items():
            seen = game.view(state, seat), game.witnessed(events, seat)
            memories[seat] = game.remember(memories[seat], level, *seen, chance)
    return state


def _levels(listed: str, seats: tuple[Colour, ...]) -> dict[Colour, Level]:
    known: dict[str, Level] = {level: level for level in LEVELS}
    levels = [known[_require("bot level", name.strip(), among=known)] for name in listed.split(",")]
    if len(levels) == 1:
        levels *= len(seats)
    if len(levels) != len(seats):
        raise CommandError(f"--bots names {len(levels)} levels, for {len(seats)} players.")
    return dict(zip(seats, levels, strict=True))


def _options(game: AnyGame, given: list[str], seats: tuple[Colour, ...]) -> Options:
    offered = {option.name: option for option in game.options(None)}
    chosen = {name: option.for_bots or option.values[0] for name, option in offered.items()}
    for pair in given:
        name, equals, value = pair.partition("=")
        if not equals:
            raise CommandError(f"--option takes NAME=VALUE, not {pair!r}.")
        _require("option", name, among=offered)
        chosen[name] = _require(f"value of {name}", value, among=offered[name].values)
    for_a_seat = {name: value for name, value in chosen.items() if offered[name].per_seat}
    return Options(
        room={name: value for name, value in chosen.items() if name not in for_a_seat},
        seats=dict.fromkeys(seats, for_a_seat),
    )


def _require(kind: str, name: str, *, among: Iterable[str]) -> str:
    if name not in among:
        raise CommandError(f"Unknown {kind}: {name!r}. Choose from: {', '.join(among)}.")
    return name


def _in_words(summary: Summary, levels: Mapping[Colour, Level]) -> str:
    lines = [f"Games: {summary.games}", f"Unfinished: {summary.unfinished}"]
    if summary.mean_turns is not None:
        lines.append(f"Mean turns, all players together: {summary.mean_turns:.1f}")
    if summary.won:
        lines.append(f"Won together: {summary.won}, {summary.won / summary.games:.1%}")
    lines += [
        f"Wins for {seat} ({levels[seat]}): {wins}, {wins / summary.games:.1%}"
        for seat, wins in summary.wins.items()
    ]
    return "\n".join(lines)
