"""The way into the family's house, the lobby's questions, easier and harder, and latecomers."""

import pytest

from app.games.registry import GAMES
from harness.screen import Screen
from harness.store import opened


def from_the_home_page(device, game: str) -> str:
    home = Screen(device.http.get("/").text)
    form = ".shelf form:has([name=game].box)"
    fields = {name: home.values(f"{form} [name={name}]", "value")[0] for name in ("page", "ours")}
    answer = device.http.post(home.values(form, "action")[0], data=fields | {"game": game})
    assert answer.status_code == 303
    return answer.headers["location"]


@pytest.mark.parametrize("game", GAMES)
def test_either_game_starts_a_house_and_only_the_games_glow(device, game):
    mother = device()
    assert Screen(mother.http.get("/").text).values("main .glow:not(.sheet *)", "value") == [*GAMES]
    screen = mother.visit(from_the_home_page(mother, game)).look()
    assert screen.progress == (0, 0)
    assert game in screen.values("#room", "data-stage")[0].split()


def test_a_game_leads_a_returning_family_to_its_own_house(house, device):
    mother, child = house(games=3)
    mother.connect()
    assert Screen(mother.http.get("/").text).values(".glow:not(.sheet *)", "href") == [mother.link]
    assert from_the_home_page(child, "raz-dva") == mother.link
    assert "game:raz-dva" in mother.look().actions, "only who leads brings a game out"
    assert from_the_home_page(mother, "raz-dva") == mother.link
    assert "game:ponozkozrouti" in mother.look().actions
    assert from_the_home_page(mother.do("start"), "ponozkozrouti") == mother.link
    assert mother.look().status == "playing"

    onlooker = device().visit(mother.link)
    onlooker.connect()
    assert from_the_home_page(onlooker, "raz-dva") != mother.link
    assert from_the_home_page(mother.do("delete"), "raz-dva") != mother.link


def test_the_start_glows_only_once_everybody_has_an_age_and_the_host_sees_who_has_none(lobby):
    host, child = lobby("Máma", "Pepa")

    def glowing(device) -> set[str]:
        return {each.rpartition(":")[0] or each for each in device.look().values(".glow", "value")}

    assert (glowing(host), glowing(child)) == ({"age:red"}, {"age:blue"})
    screen = host.do("age:red:18").look()
    assert screen.text("[data-prompt]") == "Ještě chybí věk: Pepa"
    assert screen.has("#place-blue .sitter.glow .unknown")
    assert glowing(host) == {"age:blue"}
    assert "age:blue:10" in child.look().actions
    child.do("age:blue:10")
    assert glowing(host) == {"start"}


def test_languages_are_offered_at_home_and_in_the_menu_alone(house, device):
    host, _child = house()
    assert Screen(host.http.get("/").text).has("a.language")
    for each in (host, device().visit(host.link)):
        assert each.look().has("#menu a.language")
        assert not each.look().has("#room a.language")
    pages = [f"{host.link}/{leaf}" for leaf in ("tv", "chronicle", "card", "sums")]
    for page in (*pages, "/parents", "/privacy", "/rules/raz-dva", "/nowhere"):
        assert not Screen(host.http.get(page).text).has("a.language"), page


def chosen(device, colour: str) -> set[str]:
    return set(device.look().values(f"#helps-{colour} [aria-pressed=true]", "value"))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("begin", [(), ("start",)], ids=["in the lobby", "in play"])
def test_harder_goes_step_by_step_to_the_top_and_easier_comes_back_the_same_way(lobby, game, begin):
    host, _child = lobby("Máma", "Pepa", game=game)
    host.do("age:blue:4", *begin)
    while host.look().has("#easier-blue:not([disabled])"):
        host.do("easier:blue")
    assert host.act("easier:blue").status_code == 422
    mothers, steps = chosen(host, "red"), [chosen(host, "blue")]
    while host.look().has("#harder-blue:not([disabled])"):
        steps.append(chosen(host.do("harder:blue"), "blue"))
    assert len({frozenset(step) for step in steps}) == len(steps) >= 3
    assert [chosen(host.do("easier:blue"), "blue") for _step in steps[1:]] == steps[-2::-1]
    assert chosen(host, "red") == mothers


def test_easier_changes_the_running_race_and_is_for_the_seats_holder_or_who_leads(lobby):
    host, child = lobby("Máma", "Pepa")
    host.do("option:sums:ten:blue", "start").connect()
    assert child.act("easier:red").status_code == 403
    before = host.look().version
    assert "option:sums:dots:blue" in chosen(child.do("easier:blue"), "blue")
    assert host.look().version > before


@pytest.mark.parametrize("game", GAMES)
def test_the_drawer_has_every_option_with_the_games_own_variants_first(house, game):
    host, _child = house(games=7)
    screen = host.do(f"game:{game}").look()
    with opened(host.server.database_url) as store:
        in_the_house = GAMES[game].options(store.find(host.link).room.campaign)
    offered = {action.split(":")[1] for action in screen.actions if action.startswith("option:")}
    assert offered == {option.name for option in in_the_house if len(option.values) > 1}
    first = {each.removeprefix("variant-") for each in screen.values(".variant", "id")}
    variants = {each.name for each in GAMES[game].options(None) if not each.per_seat}
    assert first == variants & offered - {"together"}


@pytest.mark.parametrize("kind", ["lobby", "house"])
def test_latecomers_are_promised_the_free_seats_and_no_more(request, device, kind):
    host, _child = request.getfixturevalue(kind)(*(("Máma", "Pepa") if kind == "lobby" else ()))
    host.do("start")
    for name in ("Babička", "Děda"):
        late = device().visit(host.link)
        assert late.look().has("#next-game")
        assert late.join(name, colour="green", next="1").status_code == 303
        assert late.look().has("[data-note=next]")
    screen = device().visit(host.link).look()
    assert (screen.has("#next-game"), screen.has("#no-seat")) == (False, True)
    assert len(host.look().values("#room .seat", "data-colour")) == 2
    assert host.do("abandon").look().text("#places .name") == "Máma Pepa Babička Děda"
    assert not late.look().has("[data-note]")


def test_games_on_the_shelf_are_numbered_and_keep_their_time_in_a_file(house, device):
    host, _child = house()
    shelf = host.do(*["start", "shelve"] * 4).look()
    assert shelf.text("#shelf .bookmark") == "4 3 2 1"
    assert shelf.text("#shelf .set-aside:last-child").count("Máma, Pepa") == 1
    times = shelf.values("#shelf time", "datetime")
    moved = device()
    moved.upload(host.get("export?games=1").content)
    moved.join("Máma")
    assert (len(times), moved.look().values("#shelf time", "datetime")) == (4, times)
