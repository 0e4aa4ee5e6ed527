"""Run by test_adding_a_game.py, inside the copy of the project that has Pond."""

import dataclasses

import anyio
import pytest
from msgspec.structs import replace

from app.games import pond
from app.rooms import replay
from app.store import database as databases
from app.store import matches
from harness.screen import Screen
from harness.store import opened
from harness.waiting import until
from tests.support import fair_play, secrecy
from tests.support.random_play import play_mixes

DRAWN = "Máma a Pepa vyhrávají!"


def stored(device):
    with opened(device.server.database_url) as store:
        return store.find(device.link)


def in_czech(*devices):
    for each in devices:
        each.http.headers["Accept-Language"] = "cs"
    return devices


def faces(screen):
    return screen.values(".pond button", "data-card")


def pair_up(player, rival):
    """Takes a pair by looking under the cards. The rival sees only the card that is turned."""
    until(lambda: "Otoč kartičku." in player.look().text(".prompt"), "it is their turn")
    state, socket = stored(player).room.match.state, rival.connect()
    face = state.cards[state.owners.index(None)]
    first, second = (at for at, card in enumerate(state.cards) if card == face)
    version = player.do(f"flip:{first}").look().version
    known = [
        card if state.owners[at] or at == first else "back" for at, card in enumerate(state.cards)
    ]
    for screen in (rival.look(), socket.at(version)):
        assert faces(screen) == known
    for hidden in set(state.cards) - set(known):
        assert hidden not in socket.screen.html
    player.do(f"flip:{second}")


def play_to_a_draw(mum, pepa):
    """Of five pairs the bot gets one: by luck in the first round, or else the last."""
    for _round in range(2):
        pair_up(mum, pepa)
        pair_up(pepa, mum)
    until(lambda: mum.look().status == "finished", "the game ends")


def replayed(device):
    room = stored(device).id

    async def find():
        async with databases.opened(device.server.database_url) as database:
            return await matches.find(database, room)

    return replay.positions(*anyio.run(find))


def test_two_draw_against_a_bot_and_the_match_replays(lobby):
    mum, pepa = in_czech(*lobby("Máma", "Pepa", game="pond"))
    deal = stored(mum.do("bot:hard", "start")).room.match.state
    play_to_a_draw(mum, pepa)
    for end in (mum.look(), pepa.look()):
        assert end.text("#finished h1") == DRAWN
        assert end.values(".champion", "data-colour") == ["red", "blue"]
        assert not end.has("#finished h1[data-colour]")
        assert end.text(".cheering .medal") == "3"
    first, *_, last = replayed(mum)
    assert (first.state, last.state) == (deal, stored(mum).room.match.state)


def test_in_a_house_it_is_in_the_chronicle_earns_no_sticker_and_moves_with_the_file(house, device):
    mum, pepa = in_czech(*house(games=1))
    play_to_a_draw(mum.do("game:pond", "bot:easy", "start"), pepa)
    assert mum.look().text("#finished h1") == DRAWN
    assert pond.winners(replayed(mum)[-1].state) == ("red", "blue")
    mum.do("rematch", "start")
    moved = device(language="cs")
    assert moved.upload(mum.get("export?games=1").content).status_code == 303
    assert stored(moved).room.match.state == stored(mum).room.match.state
    for each in (mum, moved):
        assert each.look().progress == (2, 0)
        lines = Screen(each.get("chronicle").text)
        assert lines.values(".chronicle li", "value") == ["2", "1"]
        assert lines.text('.chronicle li[value="2"] b') == DRAWN
        crowned = lines.values('.chronicle li[value="2"] use[href^="#winner-"]', "href")
        assert crowned in ([], ["#winner-red", "#winner-blue"])


@pytest.mark.parametrize(
    ("page", "words"),
    [("/", "Rybníček"), ("/rules/pond", "Najdi dvě stejné."), ("/parents", "s pěti dvojicemi")],
)
def test_the_shared_pages_tell_of_it_in_czech(device, page, words):
    assert words in Screen(device(language="cs").http.get(page).text).text()


def test_with_no_slovak_catalogue_it_is_played_in_czech(lobby):
    mum, *_ = lobby("Máma", "Pepa", "", game="pond")
    mum.http.headers["Accept-Language"] = "sk"
    screen = mum.do("start").look()
    assert screen.values("html", "lang") == ["sk"]
    assert screen.text(".seat[data-colour=green] b") == "Rosnička"


@pytest.mark.parametrize(("game", "frog"), [("pond", "Rosnička"), ("raz-dva", "Žabka")])
def test_each_game_has_its_own_frog(lobby, game, frog):
    mum, *_ = in_czech(*lobby("Máma", "Pepa", "", game=game))
    assert mum.do("start").look().text(".seat[data-colour=green] b") == frog


def run_the_suite(game):
    games = play_mixes(game, 2)
    for check in fair_play.CHECKS + secrecy.CHECKS:
        check(game, games)


def test_a_view_that_shows_the_cards_face_down_fails_the_suite():
    def view(state, seat):
        return replace(pond.view(state, seat), faces=state.cards)

    with pytest.raises(AssertionError, match="pond leaks to"):
        run_the_suite(dataclasses.replace(pond.GAME, view=view))


def test_a_verb_of_the_room_fails_the_suite():
    def actions(state):
        turn = pond.actions(state)
        return turn and turn._replace(
            actions=tuple(a.replace("flip", "claim") for a in turn.actions)
        )

    game = dataclasses.replace(
        pond.GAME,
        actions=actions,
        apply=lambda state, action, chance: pond.apply(
            state, action.replace("claim", "flip"), chance
        ),
        bot=lambda *seen: pond.bot(*seen).replace("flip", "claim"),
    )
    with pytest.raises(AssertionError, match="pond uses reserved verbs: claim"):
        run_the_suite(game)


def test_its_page_gets_its_styles_and_its_script(lobby):
    (mum,) = lobby("Máma", game="pond")
    sheet, script = (mum.http.get(href).text for href in mum.look().values("#stage > link", "href"))
    assert ".pond" in sheet
    assert "firstStop" in script
