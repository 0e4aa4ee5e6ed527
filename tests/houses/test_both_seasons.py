"""A house from its first game to past the King, on a server that keeps being killed."""

import pytest
from msgspec.structs import replace

from app.games.ponozkozrouti.campaign import progress, views
from app.houses.house import household_of
from app.houses.keepsakes.catalogue import RARE
from harness.arrange import arrange
from harness.house import LAST_TAP, about_to_win
from harness.screen import Screen
from harness.store import opened
from tests.support.keepsakes import choice

STICKS = ["stick", "stick"]


class Family:
    """Máma and Pepa. Whatever earns something, they send twice."""

    def __init__(self, server, store, red, blue):
        self.server, self.store, self.red, self.blue = server, store, red, blue
        self.designs, self.things = [], {1: [], 2: []}

    @property
    def room(self):
        return self.store.find(self.red.link).room

    def tap(self, device, action):
        assert device.act(action, self.room.version).status_code == 303, action

    def tap_twice(self, device, action, *, restart=False):
        version = self.room.version
        self.tap(device, action)
        once = self.room
        if restart:
            self.restart()
        device.post("act", action=action, version=version, again=1)
        assert (self.room.kind, self.room.version) == (once.kind, once.version), action

    def restart(self):
        self.server.kill()
        self.server.start()

    def play(self, *, won=True, restart=False):
        """Returns the game as it was dealt. Then it is put one tap from its end."""
        self.tap(self.red, "start")
        dealt = self.room.match.state
        end = about_to_win()
        if dealt.team:
            team = replace(dealt.team, goal=3, limit=9 if won else 1)
            end = replace(end, team=team, monsters=dealt.monsters)
        arrange(self.red, end)
        if restart:
            self.restart()
        self.tap_twice(self.red, LAST_TAP if won else "pass")
        assert self.room.status == "finished"
        return dealt

    def celebrate(self, *, restart=False):
        """The last of the winners performs, and takes the last sticker on offer."""
        rites = []
        while rite := progress.rite(self.room.campaign):
            rites.append(rite)
            offered = views.view(self.room.campaign).offered[-1:]
            self.designs += offered
            performer = self.blue if "blue" in self.room.winners else self.red
            self.tap_twice(performer, ":".join((rite, *offered)), restart=restart and not offered)
        for person, device in enumerate((self.red, self.blue), 1):
            self.things[person].append(household_of(self.room).of(person).offer[0])
            self.tap_twice(device, choice(self.room, person))
        self.tap(self.red, "rematch")
        return rites

    def move(self, red, blue):
        before, file = self.room.campaign, self.red.get("export").content
        assert red.upload(file).status_code == 303
        self.red, self.blue = red, blue.visit(red.link)
        assert (red.join("Máma").status_code, blue.join("Pepa").status_code) == (303, 303)
        assert (self.room.campaign, red.get("export").content) == (before, file)


@pytest.mark.thorough
@pytest.mark.both_databases
def test_a_house_plays_through_both_seasons_and_past_the_king(start_server, device, stack):
    server = start_server()
    red, blue = device(server).open_house("U Nováků", "Máma"), device(server)
    blue.visit(red.link).join("Pepa")
    family = Family(server, stack.enter_context(opened(server.database_url)), red, blue)

    for win in range(1, 25):
        family.tap(family.red, f"option:together:{'off' if win % 2 else 'easy'}")
        if win in (2, 16):
            family.play(won=False)
            assert family.celebrate() == []
        dealt = family.play(restart=win == 14)
        doors = (win - 1) // 3
        assert dealt.rules == progress.ALL_ROOMS[doors - 2 if doors > 4 else 0 : doors]
        rites = STICKS + ["door"] * (win % 3 == 0) + ["finale"] * (win == 12)
        assert family.celebrate(restart=win == 15) == rites
        assert (family.room.campaign.stickers, family.room.campaign.doors) == (2 * win, win // 3)
        if win == 12:
            family.tap_twice(family.red, "season", restart=True)
        if win == 13:
            family.move(device(server, "en"), device(server))

    family.tap(family.red, "option:together:off")
    first_try = family.play(won=False)
    assert (first_try.team.king, family.celebrate()) == (True, [])
    assert not any(each.thing in RARE for each in family.things[1])
    assert family.play(restart=True).team.limit > first_try.team.limit
    assert family.celebrate(restart=True) == ["crown"]
    surprise = views.view(family.room.campaign).surprise
    dealt = family.play()
    assert (dealt.rules, dealt.team, family.celebrate()) == (surprise, None, [])

    lobby, kept = family.red.look(), family.room.campaign
    assert (lobby.progress, lobby.values("#room", "data-season")) == ((52, 8), ["2"])
    assert (list(kept.designs), len(kept.designs), len(kept.family)) == (family.designs, 48, 24)
    for person, things in family.things.items():
        own = household_of(family.room).of(person)
        assert (own.chosen, own.owed, len(set(things))) == (29, 0, 29)
        assert set(own.owned()) == set(things)
        assert things[-1].thing in RARE
    book = Screen(family.red.get("chronicle").text)
    told = {
        "We won together!": 13, "The monsters won this time.": 3, "A door opened!": 8,
        "The whole house is open!": 1, "The second season began!": 1, "it took 2 tries": 1,
    }  # fmt: skip
    assert {words: book.text(".chronicle").count(words) for words in told} == told
    assert book.text(".faces") == "Máma Pepa"
    assert "Traceback" not in server.log
