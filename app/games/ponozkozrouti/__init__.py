"""Ponožkožrouti: tidy elves hunt for socks from memory, while monsters rob them."""

from app.games.ponozkozrouti import bot, floor, memory, rules, view
from app.games.ponozkozrouti.events import Event
from app.games.ponozkozrouti.state import Hunt
from app.games.protocol import Game

GAME: Game[Hunt, view.HuntView, Event, memory.Memory] = Game(
    id="ponozkozrouti",
    folder="ponozkozrouti",
    state_type=Hunt,
    event_type=Event,
    memory_type=memory.Memory,
    options=lambda _campaign: rules.VARIANTS,
    start=rules.start,
    actions=rules.actions,
    apply=rules.apply,
    leave=rules.leave,
    result=rules.result,
    view=view.view,
    witnessed=view.witnessed,
    remember=memory.remember,
    bot=bot.choose,
    scenery={"floor": floor},
)
