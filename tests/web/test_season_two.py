"""What the table shows and says of the second season's rules."""

import re

import pytest
from msgspec.structs import replace

from app.games.ponozkozrouti import strengths
from app.games.ponozkozrouti.state import Dozing
from harness.arrange import arrange
from harness.hunt import Moment, hunt
from harness.screen import Screen

ALL_DOORS_OPEN = 24


@pytest.fixture
def family(house):
    devices = house(ALL_DOORS_OPEN, seasons=2)
    for each in devices:
        each.http.headers["Accept-Language"] = "en"
    return devices[0].do("option:king:off"), devices[1]


@pytest.fixture
def sit_down(family):
    def at(moment: Moment, **changes: object):
        if family[0].look().status == "lobby":
            family[0].do("start")
        arrange(family[0], replace(moment.state, **changes))
        return family

    return at


def told(device, action: str) -> Screen:
    socket, version = device.connect(), device.look().version
    socket.at(version)
    socket.send(action, version)
    return socket.at(version + 1)


def socks(screen: Screen, place: str) -> list[str]:
    return [href[6:] for href in screen.values(f"{place} [href^='#sock-']", "href")]


def test_everybody_sees_the_drum_and_a_wash_takes_a_sock_from_it(sit_down):
    red, blue = sit_down(hunt("washer", violet="c2").awake(), drum=("dots", "hearts"))
    assert socks(blue.look(), ".drum") == ["dots", "hearts"]
    assert red.look().values("[data-hints] > *", "data-at") == ["[value=wash]"]
    assert not blue.look().has("[data-hints], [value=wash]")
    after = told(red, "wash")
    assert "Máma gets a clean sock" in after.text("#events")
    assert socks(after, ".drum") == ["hearts"]
    assert after.pieces["red"] == "d3"


def test_together_the_machine_is_offered_beside_a_sleeper(sit_down):
    team = strengths.team("normal", 2, ("washer",), None)
    red, _blue = sit_down(hunt("washer", violet="c2"), team=team, phase=Dozing("violet"), drum=())
    assert "The drum is empty" in told(red, "wash").text("#events")


def test_a_stolen_boomerang_shows_whose_it_is_until_it_has_flown_home(sit_down):
    game = hunt("boomerang").hoard(pink=("boomerang", "dots")).to_roll()
    red, blue = sit_down(game, flying=(("red", "pink"),))
    assert blue.look().has(".homing[data-from=pink][data-colour=red]")
    assert red.look().text(".prompt") == "Roll, and your boomerang flies home!"
    after = told(red, "roll")
    assert "back, with a friend" in after.text("#events")
    assert not after.has(".homing")


def test_a_boomerang_that_an_elf_has_taken_is_not_promised(sit_down):
    red, _blue = sit_down(hunt("boomerang").to_roll(), flying=(("red", "pink"),))
    assert not red.look().has(".homing")
    assert red.look().text(".prompt") == "Roll the die!"


def test_the_prompt_says_why_an_elf_goes_again_also_after_going_back(sit_down):
    game = hunt("boomerang").lay(c3="red:trunk").do("move:c3")
    red, _blue = sit_down(game, bag={"boomerang": 1, "dots": 1})
    assert red.do("search").look().text(".prompt") == "A boomerang! Run once more!"
    assert red.do("move:c2", "back").look().text(".prompt") == "A boomerang! Run once more!"


def test_the_places_behind_a_tunnel_are_marked_for_the_player_on_turn(sit_down):
    red, blue = sit_down(hunt("tunnels", red="c3"))
    (label,) = red.look().values(".burrows", "aria-label")
    assert label == "Through a tunnel: f2, f5, b6, e6"
    assert blue.look().has(".holes")
    assert not blue.look().has(".burrows")
    assert "Máma crawls through a tunnel" in told(red, "move:e6").text("#events")


def test_a_trade_shows_both_socks_and_the_line_keeps_the_given_one(sit_down):
    game = hunt("line").give("red", odd=("dots", "stripes")).do("move:c3")
    red, blue = sit_down(game, line=("hearts", "dots", "stars"))
    assert socks(red.look(), "[value='hang:stripes']") == ["dots", "stripes"]
    assert socks(blue.look(), ".pegged .wanted") == ["dots"]
    assert not blue.look().has(".trade")
    assert socks(told(red, "hang:stripes"), ".pegged") == ["hearts", "stripes", "stars"]


def test_an_empty_search_brings_the_smelly_sock_and_the_prompt_says_what_it_will_do(sit_down):
    game = hunt("smelly", "gentle").lay(c3="blue:trunk").do("move:c3")
    red, _blue = sit_down(game, whiffs=True)
    assert "Máma finds only the smelly sock" in told(red, "search").text("#events")
    sit_down(game.to_roll(), whiffs=True, smelly="red")
    assert red.look().text(".prompt") == "Roll! The stink will wake your monster."


@pytest.mark.parametrize(
    ("option", "says"),
    [
        ("gentle:off", "monsters leave you alone"),
        ("gentle:on", "wakes your monster"),
        ("together:easy", "puts the monster to sleep"),
    ],
)
def test_the_smelly_socks_help_fits_the_table(family, option, says):
    host = family[0].do(f"option:{option}", "option:smelly:on")
    assert says in host.look().text("#switch-smelly")
    rules = host.http.get("/rules/ponozkozrouti", params={"room": host.link.rpartition("/")[2]})
    assert says in Screen(rules.text).text()


def test_a_game_fetches_the_styles_and_scripts_of_its_own_rules_only(sit_down):
    red, _blue = sit_down(hunt("washer"))
    fetched = Screen(red.get("stage").text).values("#stage > link[href*='/sealed/']", "href")
    names = set(re.findall(r"\w+\.(?:css|js)\b", " ".join(fetched)))
    assert {"washer.css", "washer.js"} <= names
    assert not names & {"line.css", "line.js", "torch.css", "torch.js"}


def test_a_usual_move_carries_nothing_of_them(table):
    red, _blue = table(hunt())
    message = told(red, "move:c2").html
    assert [word for word in ("crawls", "data-uses", "data-hints") if word in message] == []
