"""Each season has its own count. The second one here is made up."""

import json
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
from msgspec.structs import replace

from app.games.ponozkozrouti import campaign as rules
from app.houses import file as house_file
from app.rooms.refusals import RefusalError
from app.store import documents

TWENTY_WINS = (Path(__file__).parents[1] / "saved/1-houses/twenty-wins.json").read_bytes()
UPSTAIRS = ("bathroom", "attic")


@pytest.fixture(autouse=True)
def second_season(monkeypatch):
    monkeypatch.setattr(rules, "SEASONS", (rules.ROOMS, UPSTAIRS))


class Family:
    def __init__(self, file=TWENTY_WINS):
        self.room, self.chronicle = house_file.read(file, "Máma")
        self.campaign = self.room.house.campaign

    def begin_a_season(self):
        self.campaign = rules.next_season(self.campaign)
        return self

    def win(self, games=1):
        for _ in range(games):
            self.celebrate()
            last = self.chronicle[-1]
            self.chronicle.append(replace(last, number=last.number + 1, winner="blue"))
            self.campaign = rules.after(self.campaign, SimpleNamespace(turn="blue", starter="red"))
        return self

    def celebrate(self):
        rites = []
        while rite := rules.rite(self.campaign):
            rites.append(rite)
            self.campaign = rules.perform(self.campaign)
        return rites

    @property
    def house(self):
        return replace(self.room.house, campaign=self.campaign)

    def file(self):
        return house_file.write(self.room, self.house, self.chronicle)


def test_more_rooms_open_no_door_in_a_house_with_twenty_wins():
    family = Family().win()
    assert family.celebrate() == []
    assert rules.marks(family.campaign) == {"stickers": 42, "doors": 4}
    assert rules.view(family.campaign).complete


def test_a_first_seasons_file_and_stored_campaign_are_as_released():
    family = Family()
    assert family.file() == TWENTY_WINS
    stored = {"stickers", "stuck", "trail", "doors", "celebrated", "starter"}
    assert msgspec.to_builtins(family.campaign).keys() == stored


def test_the_second_trail_starts_empty_and_the_house_keeps_all_it_had():
    before, family = Family().campaign, Family().begin_a_season()
    assert family.celebrate() == []
    assert rules.view(family.campaign) == rules.view(rules.Campaign())
    assert rules.marks(family.campaign) == {"stickers": 40, "doors": 4}
    assert (family.campaign.trail, rules.opened(family.campaign)) == (before.trail, rules.ROOMS)


def test_the_second_season_has_its_own_doors_and_finale():
    family = Family().begin_a_season()
    sticks = ["stick", "stick"]
    assert [family.win().celebrate() for _ in range(3)] == [sticks, sticks, [*sticks, "door"]]
    seen = rules.view(family.campaign)
    assert (seen.stickers, seen.trail, seen.just_opened) == (6, ("blue",) * 6, "bathroom")
    assert rules.marks(family.campaign) == {"stickers": 46, "doors": 5}
    assert family.win(3).celebrate() == [*sticks, "door", "finale"]
    assert rules.view(family.campaign).finale
    assert family.win().celebrate() == []
    assert rules.opened(family.campaign) == rules.ROOMS + UPSTAIRS


@pytest.mark.parametrize("games", range(9))
def test_a_second_season_moves_by_its_file_before_and_after_a_ceremony(games):
    family = Family().begin_a_season().win(games)
    early = family.file()
    family.celebrate()
    assert Family(early).campaign == Family(family.file()).campaign == family.campaign
    assert Family(early).file() == family.file()


def test_a_second_season_is_stored():
    family = Family().begin_a_season().win(2)
    stored = documents.dump(replace(family.room, house=family.house))
    assert documents.load(stored).house.campaign == family.campaign


@pytest.mark.parametrize("began", [[11], [27], [0], [-1], [20, 26], [20.5], [True], 20, None, "20"])
def test_a_file_with_an_impossible_season_is_refused(began):
    file = json.loads(Family().begin_a_season().win(6).file())
    file["campaign"]["seasons_began"] = began
    with pytest.raises(RefusalError) as refused:
        Family(json.dumps(file).encode())
    assert refused.value.detail == "seasons_began"


def test_a_season_begins_only_after_a_finale():
    with pytest.raises(ValueError, match="seasons_began"):
        rules.next_season(rules.Campaign())
