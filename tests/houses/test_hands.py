"""The ending is everybody's: who lends a hand, who is waited for, and what each is told."""

import pytest
from msgspec.structs import replace

from app import kinds
from app.houses import file as house_file
from app.rooms import arrivals
from app.rooms.refusals import Reason, RefusalError
from harness.house import LAST_TAP, NAMES, about_to_win
from tests.support.evening import Evening
from tests.support.two_seasons import about_to_win_together, file_with


def won(wins: int = 3, devices: tuple[str, ...] = NAMES[:3], *more: str) -> Evening:
    """Máma has just won the last of them, as red. Each player is on one of `devices`."""
    file = file_with(wins - 1, players=len(devices))
    evening = Evening(house_file.read(file, "Máma", 0)[0])
    for device, name in zip(devices, NAMES, strict=False):
        evening.join(device, name)
    players = len(evening.do("Máma", *more).room.seats)
    return evening.play(about_to_win(players=players)).do("Máma", LAST_TAP)


def at_the_door(*given: object) -> Evening:
    return won(3, *given).do("Máma", "stick", "stick")


def is_open(evening: Evening) -> bool:
    return evening.room.marks["doors"] == 1


def test_the_winner_picks_the_second_sticker_and_it_sticks_once_all_have_patted_it():
    evening = won(1)
    assert evening.refusal("Máma", "ask:stick") is Reason.ILLEGAL
    evening.do("Máma", "stick")
    assert evening.refusal("Pepa", "hand:blue") is Reason.ILLEGAL
    assert evening.refusal("Pepa", "ask:stick:fish") is Reason.NOT_YOURS
    assert evening.refusal("Máma", "ask:stick:snail") is Reason.ILLEGAL
    evening.do("Máma", "ask:stick:fish")
    assert evening.refusal("Máma", "ask:stick") is Reason.ILLEGAL
    for device, seat in (("Pepa", "blue"), ("Máma", "red"), ("Žofie", "green")):
        screen = evening.screen(device)
        assert screen.values("[data-loose] use", "href")[0] == "#sticker-fish"
        assert screen.values(".helping button", "value") == [f"hand:{seat}"]
        assert evening.room.campaign.designs == ("sock",)
        evening.do(device, f"hand:{seat}")
    assert evening.room.campaign.designs == ("sock", "fish")


def test_the_door_opens_with_the_last_pull_and_pulls_at_one_moment_all_count():
    evening = at_the_door()
    version = evening.room.version
    evening.do("Pepa", "hand:blue", "hand:blue").do("Máma", "hand:red")
    assert (evening.room.version, is_open(evening)) == (version, False)
    assert evening.screen("tv").values(".puller:not([data-done])", "id") == ["puller-green"]
    assert evening.refusal("Pepa", "hand:green") is Reason.NOT_YOURS
    assert is_open(evening.do("Žofie", "hand:green"))
    with pytest.raises(RefusalError, match="STALE"):
        kinds.act(evening.room, evening.tap("Žofie"), "hand:green", version)


def test_a_pat_is_not_also_a_pull():
    evening = won().do("Máma", "stick", "ask:stick").do("Pepa", "hand:blue").do("Máma", "stick")
    assert evening.screen("Pepa").actions == ["hand:blue"]


def test_nobody_waits_for_a_robot_or_for_somebody_who_is_away():
    evening = at_the_door(NAMES[:2], "bot:easy").leave("Pepa")
    assert is_open(evening.do("Máma", "hand:red"))


def test_the_others_open_the_door_when_the_winner_has_gone():
    evening = at_the_door().leave("Máma")
    assert is_open(evening.do("Pepa", "hand:blue").do("Žofie", "hand:green"))


def test_when_the_last_one_awaited_goes_the_way_on_shows_at_once():
    evening = at_the_door(NAMES[:2]).do("Máma", "hand:red")
    assert evening.screen("Máma").values(".after-a-while", "value") == ["door"]
    screen = evening.leave("Pepa").screen("Máma")
    assert screen.values(".go-on:not(.after-a-while)", "value") == ["door"]


def test_children_on_one_phone_have_a_button_each():
    evening = at_the_door(("Máma", "tablet", "tablet")).do("Máma", "hand:red")
    assert evening.screen("tablet").actions == ["hand:blue", "hand:green"]
    assert evening.do("tablet", "hand:green").screen("tablet").actions == ["hand:blue"]
    assert is_open(evening.do("tablet", "hand:blue"))


def test_whoever_leads_can_open_the_door_past_a_winner_who_does_not_pull():
    evening = at_the_door().do("Máma", "host:2")
    assert evening.refusal("Žofie", "hand:all") is Reason.HOST_ONLY
    assert evening.screen("Pepa").actions == ["hand:blue", "hand:all"]
    assert is_open(evening.do("Pepa", "hand:all"))


def test_a_skipped_ceremony_leaves_no_hand_on_the_next():
    evening = won(1).do("Máma", "stick", "ask:stick:fish").do("Pepa", "hand:blue")
    evening.do("Máma", "rematch").play(about_to_win(players=3)).do("Máma", LAST_TAP, "stick")
    assert not evening.screen("Pepa").has("[data-loose]")


def test_the_fifth_door_says_which_rules_are_on_and_the_next_game_has_them():
    assert not won(12).do("Máma", "stick", "stick", "door").screen("Pepa").has(".next-rules")
    evening = won(15, NAMES[:2], "option:rainbow:on").do("Máma", "stick", "stick", "door")
    screen = evening.screen("Pepa")
    assert "play with: Rainbow socks, Torch, Washing machine." in screen.text(".next-rules")
    on, resting = (screen.values(f"[data-{how}] use", "href") for how in ("on", "resting"))
    assert resting == ["#option-smelly-on", "#option-cookies-on", "#zzz"]
    played = evening.do("Máma", "rematch", "start").room.match.state.rules
    assert on[1:] == [f"#option-{rule}-on" for rule in played]


@pytest.mark.parametrize(
    ("game", "praised"),
    [(about_to_win(), ["Pepa"]), (about_to_win_together(), ["Máma", "Pepa"])],
    ids=["alone", "together"],
)
def test_in_a_room_for_one_evening_a_child_is_praised_for_what_is_true(game, praised):
    room = arrivals.open_room("ponozkozrouti", "Máma", "Máma")
    elves = game.elves | {"blue": replace(game.elves["blue"], odd=(), pairs=())}
    evening = Evening(room, "Pepa").play(replace(game, elves=elves)).do("Máma", LAST_TAP)
    said = {"Máma": "Has a pair for us", "Pepa": "Is not afraid of monsters"}
    for name, deed in said.items():
        heard = evening.screen(name).values(".feat", "data-whisper")
        assert heard == [f"{name} is a star! {deed}."] * (name in praised)
