"""The campaign's count through both seasons and past the King, and its file."""

import json
from itertools import combinations, pairwise
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from app.games.ponozkozrouti.campaign import house_rules, progress, views
from app.games.ponozkozrouti.state import Team
from app.houses import file as house_file
from app.houses import story
from app.rooms.refusals import RefusalError
from app.store import documents
from harness.house import house_after
from harness.hunt import deal

TWENTY_WINS = (Path(__file__).parents[1] / "saved/1-houses/twenty-wins.json").read_bytes()
NEW = json.dumps(house_after(0)).encode()
STICKS = ["stick", "stick"]
ALONE = replace(deal(), turn="blue", starter="red")
TOGETHER = replace(ALONE, team=Team("normal", goal=0, limit=9))
LOST = replace(ALONE, team=Team("normal", goal=1, limit=0))
KING_BEATEN = replace(TOGETHER, team=replace(TOGETHER.team, king=True))
KING_WINS = replace(LOST, team=replace(LOST.team, king=True))
A_GAME = house_file.read(json.dumps(house_after(1)).encode(), "Máma", 0)[1][0]


class Family:
    def __init__(self, file=TWENTY_WINS):
        self.room, self.chronicle, _records = house_file.read(file, "Máma", 0)
        self.campaign = self.room.kind.campaign("ponozkozrouti")

    def begin_a_season(self):
        self.campaign = progress.next_season(self.campaign)
        return self

    def play(self, *hunts):
        for hunt in hunts:
            self.celebrate()
            number = len(self.chronicle) + 1
            self.chronicle.append(replace(A_GAME, number=number, winners=hunt.winners))
            self.campaign = progress.after(self.campaign, hunt)
        return self

    def win(self, games=1):
        return self.play(*[ALONE] * games)

    def celebrate(self):
        rites = []
        while rite := progress.rite(self.campaign):
            rites.append(rite)
            self.campaign = progress.perform(self.campaign)
        return rites

    @property
    def house(self):
        return replace(self.room.kind, campaigns={"ponozkozrouti": self.campaign})

    @property
    def seen(self):
        return views.view(self.campaign)

    @property
    def defaults(self):
        return {option.name: option.values[0] for option in house_rules.options(self.campaign)}

    def next_rules(self, **chosen):
        return house_rules.rules_in_force(self.campaign, self.defaults | chosen)

    def file(self):
        return house_file.write(replace(self.room, kind=self.house), self.chronicle)


def before_the_king():
    family = Family().begin_a_season().win(12)
    assert family.celebrate() == [*STICKS, "door"]
    return family


def crowned():
    family = before_the_king().play(KING_WINS, KING_BEATEN)
    assert family.celebrate() == ["crown"]
    return family


def test_no_door_opens_before_the_host_begins_the_second_season():
    family = Family().win()
    assert family.celebrate() == []
    assert views.marks(family.campaign) == {"stickers": 42, "doors": 4, "season": 1}
    assert (family.seen.complete, family.seen.next_season) == (True, True)


def test_a_first_seasons_file_and_stored_campaign_are_as_released():
    family = Family()
    assert family.file() == TWENTY_WINS.replace(b'"format": 1', b'"format": 2')
    stored = {"stickers", "stuck", "trail", "doors", "celebrated", "starter"}
    assert msgspec.to_builtins(family.campaign).keys() == stored


def test_the_second_trail_starts_empty_and_the_first_stays_to_be_visited():
    before, family = Family().seen, Family().begin_a_season()
    assert family.celebrate() == []
    first = replace(before, next_season=False)
    assert family.seen == replace(views.view(progress.Campaign()), season=2, earlier=(first,))
    assert first.designs == ("sock",) * 24
    assert views.marks(family.campaign) == {"stickers": 40, "doors": 4, "season": 2}
    assert family.win(5).seen.earlier == (first,)


def test_the_second_season_has_its_own_doors():
    family = Family().begin_a_season()
    assert [family.win().celebrate() for _ in range(3)] == [STICKS, STICKS, [*STICKS, "door"]]
    seen = family.seen
    assert (seen.stickers, seen.trail, seen.just_opened) == (6, ("blue",) * 6, "washer")
    assert views.marks(family.campaign) == {"stickers": 46, "doors": 5, "season": 2}


def test_a_season_begins_only_after_the_first_finale():
    waiting = Family(NEW).win(12)
    for family in (Family(NEW), waiting, Family().begin_a_season(), before_the_king(), crowned()):
        assert (progress.next_season(family.campaign), family.seen.next_season) == (None, False)
    assert waiting.celebrate()[-1] == "finale"
    assert waiting.seen.next_season


def test_a_win_together_earns_the_familys_stickers_and_a_loss_none():
    family = Family(NEW).play(LOST)
    assert (family.celebrate(), family.seen.stickers, family.campaign.starter) == ([], 0, "red")
    assert family.play(ALONE, TOGETHER).celebrate() == STICKS
    assert family.seen.family == (False, False, True, True)


def test_each_sticker_is_one_of_three_and_old_ones_stay_socks():
    family = Family(json.dumps(house_after(1)).encode())
    assert (family.seen.offered, progress.choices(family.campaign)) == ((), {})
    offered = family.win().seen.offered
    assert list(progress.choices(family.campaign)) == [f"stick:{design}" for design in offered]
    family.campaign = progress.choices(family.campaign)[f"stick:{offered[2]}"]
    then = family.seen.offered
    assert len({*offered, *then}) == 6
    family.celebrate()
    assert family.seen.designs == ("sock", "sock", offered[2], then[0])


def test_from_the_fifth_door_only_the_two_newest_rules_play_unless_chosen():
    family = Family().begin_a_season()
    assert family.next_rules() == progress.ROOMS
    for doors in range(5, 9):
        family.win(3).celebrate()
        assert family.next_rules() == progress.ALL_ROOMS[doors - 2 : doors]
    assert family.next_rules(swap="on", rainbow="on", line="off") == ("swap", "rainbow", "tunnels")


def test_the_king_comes_with_the_last_door_and_waits_until_he_is_beaten():
    family = Family().begin_a_season().win(12)
    assert "king" not in (*family.defaults, *progress.unsealed(family.campaign))
    assert not house_rules.king_comes(family.campaign, {"king": "on"})
    family.celebrate()
    assert progress.unsealed(family.campaign)[-1] == "king"
    assert house_rules.king_comes(family.campaign, family.defaults)
    assert not house_rules.king_comes(family.campaign, {"king": "off"})
    for hunt, tries in [(KING_WINS, 1), (LOST, 1), (TOGETHER, 1), (ALONE, 1), (KING_WINS, 2)]:
        assert family.play(hunt).celebrate() == []
        assert (family.seen.king, family.seen.king_tries) == (True, tries)
    assert not family.play(KING_BEATEN).seen.crowned
    assert family.celebrate() == ["crown"]
    assert (family.seen.king, family.seen.crowned, family.seen.finale) == (False, True, True)
    assert not house_rules.king_comes(family.campaign, {"king": "on"})


def test_a_second_game_with_the_king_that_was_set_aside_crowns_nobody_again():
    family = crowned().play(KING_WINS, KING_BEATEN)
    assert (family.celebrate(), family.seen.finale, family.seen.king_tries) == ([], False, 1)


def test_after_the_king_every_pair_of_rooms_has_its_game():
    assert before_the_king().seen.surprise == ()
    family, mixes = crowned(), []
    for hunt in [ALONE, LOST] * 15:
        mixes.append(family.next_rules())
        assert mixes[-1] == family.seen.surprise
        family.play(hunt)
    assert sorted(mixes[:28]) == sorted(combinations(progress.ALL_ROOMS, 2))
    assert all({*one}.isdisjoint(other) for one, other in pairwise(mixes))
    assert family.next_rules(surprise="off", torch="on") == ("torch",)
    assert {*family.next_rules(torch="on")} == {*family.seen.surprise, "torch"}


def test_a_house_moves_by_its_file_at_any_point():
    family = Family(NEW)
    first = [LOST, *[TOGETHER, ALONE] * 6, LOST, ALONE]
    second = [*[ALONE, TOGETHER] * 6, KING_WINS, ALONE, KING_BEATEN, LOST, TOGETHER]
    for number, hunt in enumerate(first + second):
        if number == len(first):
            family.begin_a_season()
        early = Family(family.play(hunt).file()).campaign
        family.celebrate()
        assert Family(family.file()).campaign == family.campaign
        # Stickers that nobody had chosen yet arrive as socks.
        assert early == replace(family.campaign, designs=early.designs)
        stored = documents.dump(replace(family.room, kind=family.house))
        assert documents.load(stored).campaign == family.campaign
    assert family.seen.crowned


@pytest.mark.parametrize(("stage", "switch"), [(before_the_king, "king"), (crowned, "surprise")])
def test_a_house_moves_with_a_late_switch_set(stage, switch):
    family = stage()
    family.room = replace(family.room, options={switch: "off"})
    assert Family(family.file()).room.options == {switch: "off"}


IMPOSSIBLE = {
    "seasons_began": [[11], [34], [0], [-1], [20, 26], [20.5], [True], 20, None, "20"],
    "designs": [["sock"] * 49, ["crown"], [["sock"]], "sock"],
    "family": [[0], [1, 0], [0, 1, 1], [48, 49], [-2, -1], ["0", "1"]],
    "losses": [-1, 2**31, True, "1"],
    "king_tries": [2, -1],
    "king_beaten": [32, 34, 1, None],
}


@pytest.mark.parametrize("field", IMPOSSIBLE)
def test_a_file_with_an_impossible_campaign_is_refused(field):
    file = json.loads(crowned().file())
    for wrong in IMPOSSIBLE[field]:
        with pytest.raises(RefusalError) as refused:
            Family(json.dumps(file | {"campaign": file["campaign"] | {field: wrong}}).encode())
        assert refused.value.detail == field, wrong


def test_each_great_moment_follows_its_own_game_whatever_was_lost_between():
    family = Family(NEW).play(LOST, ALONE, LOST, TOGETHER, ALONE)

    def told():
        placed = story.milestones(replace(family.room, kind=family.house), family.chronicle)
        return {game: [m.room or m.what for m in moments] for game, moments in placed.items()}

    assert told() == {}
    family.win(10).begin_a_season().win(12).play(KING_WINS, KING_BEATEN, ALONE)
    assert told() == {
        5: ["rainbow"], 8: ["smelly"], 11: ["cookies"], 14: ["torch", "finale"], 15: ["season"],
        18: ["washer"], 21: ["boomerang"], 24: ["tunnels"], 27: ["line", "king"], 29: ["crown"],
    }  # fmt: skip
