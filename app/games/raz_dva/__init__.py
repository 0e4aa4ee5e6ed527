"""Raz dva: a race through a swamp that teaches adding and subtracting."""

from app.games.protocol import Game, Recall
from app.games.raz_dva import (
    asking,
    bot,
    check,
    creatures,
    erasing,
    fireflies,
    layout,
    redraw,
    regions,
    rules,
    view,
)
from app.games.raz_dva.board import BOARDS
from app.games.raz_dva.events import Event
from app.games.raz_dva.state import Race

GAME: Game[Race, view.RaceView, Event, bot.Memory] = Game(
    id="raz-dva",
    folder="raz_dva",
    state_type=Race,
    event_type=Event,
    memory_type=bot.Memory,
    options=lambda wildlife: (*rules.OPTIONS, creatures.swamp_option(wildlife)),
    start=rules.start,
    played_with=rules.played_with,
    actions=rules.actions,
    aids=asking.aids,
    apply=rules.apply,
    leave=rules.leave,
    adjust=rules.adjust,
    result=rules.result,
    view=view.view,
    witnessed=view.witnessed,
    redraw=redraw.redraw,
    first_answer=asking.first_answer,
    without_answers=erasing.without_answers,
    meanwhile=fireflies.MEANWHILE,
    legacy=creatures.LEGACY,
    check=check.check,
    recall=Recall(bot.private_in, bot.only_own),
    placed=lambda race: race.home,
    remember=bot.remember,
    bot=bot.choose,
    bot_levels=("normal",),
    beats=bot.beats,
    scenery={"boards": BOARDS, "layouts": layout.LAYOUTS},
    regions=regions.REGIONS,
)
