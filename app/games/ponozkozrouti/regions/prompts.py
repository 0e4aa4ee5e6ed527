"""Which sentence the bubble holds."""

from app.games.ponozkozrouti.view import HuntView
from app.games.protocol import Colour
from app.games.regions import Region, Seen

_NEVER_PRIVATE = ("roll", "choose-monster", "move-monster", "lift", "draw", "move-elf")


class Doing(Region, frozen=True):
    """For those who watch."""

    macro = "prompts.doing"
    step: str
    seat: Colour


class Urge(Region, frozen=True):
    macro = "prompts.urge"
    line: str


def prompt(play: Seen[HuntView]) -> list[Region]:
    view = play.view
    if play.actions or view.step == "over":
        return [Urge(_line(view))]
    if view.team and view.peeked:
        return [Urge("everybody-look")]
    peeks = view.looked_at and view.step != "shining"
    return [Doing("peeking" if peeks else view.step, view.turn)]


def announce(play: Seen[HuntView]) -> list[Region]:
    """A TV reads out the prompts that depend on nothing private."""
    step = play.view.step
    public = step == "hungry" or (step in _NEVER_PRIVATE and "cookie" not in play.actions)
    return [Urge(_line(play.view))] if public else []


def _line(view: HuntView) -> str:
    if view.again:
        return "again"
    offer, elf = view.offer, view.elves.get(view.turn)
    match view.step:
        case "roll":
            return _to_roll(view)
        case "over" | "choose-monster" | "move-monster" | "lift" | "hungry":
            return view.step
        case "draw":
            return "draw-more" if elf and elf.drawn else "draw"
        case "awake" | "dozing" if view.picks_a_deed:
            return "decide"
        case "dozing":
            return "dozing-peek" if offer.peeks else "dozing"
        case _ if "cookie" in offer.verbs:
            return "run-or-feed"
        case "move-elf":
            return f"seek-{view.turn}" if elf and elf.tokens else "run"
    return _after_the_run(view)


def _to_roll(view: HuntView) -> str:
    if any(owner == view.turn for owner, _lair in view.homing):
        return "roll-boomerang"
    if view.whiffs and view.smelly == view.turn:
        return "roll-lulls" if view.team else "roll-wakes"
    return f"roll-{view.bag % 3}"


def _after_the_run(view: HuntView) -> str:
    offer = view.offer
    or_search = "-or-search" if "search" in offer.verbs else ""
    if "hang" in offer.verbs and not offer.gifts:
        return f"hang{or_search}"
    if view.peeked:
        return "look-and-run" if len(view.actions) > 1 else "remember"
    if offer.gifts:
        return "give"
    if offer.takes:
        return f"take{or_search}"
    return f"torch{or_search}" if "torch" in offer.verbs else "search"
