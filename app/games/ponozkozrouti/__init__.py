"""Ponožkožrouti: tidy elves hunt for socks from memory, while monsters rob them."""

from app.games.ponozkozrouti import bot, check, floor, helps, memory, redraw, regions, rules, view
from app.games.ponozkozrouti.campaign import exports, progress, story, views
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.state import Hunt
from app.games.protocol import Game, Legacy, Recall, Trophies

GAME: Game[Hunt, view.HuntView, Event, memory.Memory] = Game(
    id="ponozkozrouti",
    folder="ponozkozrouti",
    state_type=Hunt,
    event_type=Event,
    memory_type=memory.Memory,
    options=rules.options,
    start=rules.start,
    played_with=rules.played_with,
    actions=rules.actions,
    apply=helps.apply,
    leave=rules.leave,
    adjust=helps.adjust,
    result=rules.result,
    winners=lambda hunt: hunt.winners,
    view=view.view,
    witnessed=view.witnessed,
    redraw=redraw.redraw,
    looks_away=frozenset({"done"}),
    recall=Recall(memory.of, memory.only),
    legacy=Legacy(
        campaign_type=progress.Campaign,
        after=progress.after,
        rite=progress.rite,
        perform=progress.perform,
        view=views.view,
        marks=views.marks,
        unsealed=progress.unsealed,
        export=exports.export,
        restore=exports.restore,
        choices=progress.choices,
        shared=progress.is_shared,
        trophies=Trophies(progress.wins_on_the_trail, progress.painted),
        next_season=progress.next_season,
        rooms=progress.opened,
        rarities=lambda campaign: campaign.crowned,
        milestones=story.milestones,
    ),
    check=check.check,
    remember=memory.remember,
    bot=bot.choose,
    beats=bot.beats,
    scenery={"floor": floor},
    regions=regions.REGIONS,
)
