"""A house opens two more swamps as its creatures come."""

import pytest
from msgspec.structs import replace

from app.games.raz_dva.creatures import LEGACY, Wildlife
from app.houses import file as house_file
from app.houses.house import with_campaign
from app.rooms.changes import Change
from app.rooms.refusals import Reason
from app.web.rendering import assets
from harness.race import LAST_ANSWER, about_to_finish, race
from tests.support.evening import Evening, at_home


def family(creatures: int = 0) -> Evening:
    evening = at_home("Pepa").do("Máma", "game:raz-dva")
    return evening.take(Change(with_campaign(evening.room, Wildlife(creatures))))


def finish_a_race(evening: Evening) -> str:
    """Gives the swamp that it was on."""
    room = evening.do("Máma", "start").room
    swamp = room.match.state.swamp
    last = replace(room.match, state=replace(about_to_finish(), swamp=swamp))
    evening.take(Change(room.with_match(last))).do("Máma", LAST_ANSWER)
    return swamp


def races(evening: Evening, count: int) -> list[str]:
    raced = []
    for _ in range(count):
        raced.append(finish_a_race(evening))
        evening.do("Máma", "rematch")
    return raced


def test_the_box_comes_first_then_each_new_swamp_at_once_and_then_they_take_turns():
    assert races(family(), 12) == [
        *["box"] * 4,
        *["autumn", "box"] * 2,
        *["night", "autumn", "box", "night"],
    ]


def test_a_house_from_before_the_new_swamps_meets_both():
    assert races(family(creatures=20), 3) == ["autumn", "night", "box"]


def test_a_parents_choice_stays_when_a_new_swamp_opens():
    evening = family(creatures=7).do("Máma", "option:swamp:box")
    assert races(evening, 2) == ["box", "box"]
    assert races(evening.do("Máma", "option:swamp:turns"), 2) == ["autumn", "night"]


def test_a_swamp_is_not_offered_or_named_before_it_opens():
    evening = family(creatures=3)
    assert evening.refusal("Máma", "option:swamp:autumn") is Reason.ILLEGAL
    assert "swamp" not in [choice.name for choice in evening.seen_by("Máma").options]
    finish_a_race(evening)
    assert evening.screen("Pepa").has('.new-swamp [href="#option-swamp-autumn"]')
    evening.do("Máma", "rematch", "option:swamp:autumn")
    assert evening.refusal("Máma", "option:swamp:night") is Reason.ILLEGAL
    finish_a_race(evening)
    assert not evening.screen("Pepa").has('.new-swamp [href^="#option-swamp"]')


def test_a_file_carries_whose_turn_it_is_and_a_race_on_a_new_swamp():
    evening = family()
    races(evening, 8)
    room = evening.do("Máma", "start").room
    chronicle = [replace(room.kind.latest[-1], number=number) for number in range(1, 9)]
    saved = house_file.write(room, chronicle, games=True)
    copy = house_file.read(saved, "elsewhere", 0)[0]
    assert (copy.campaign.raced, copy.match.state.swamp) == (("autumn", "box"), "night")


@pytest.mark.parametrize(
    "raced", [[], ["autumn"], ["box", "night"], ["box", "box"], ["box", {}], "box", None]
)
def test_a_file_cannot_claim_other_swamps(raced):
    with pytest.raises(ValueError, match="raced"):
        LEGACY.restore({"creatures": 4, "raced": raced}, ["red"] * 4)


def test_a_first_visit_gets_nothing_of_the_new_swamps(table):
    host, _guest = table(race())
    page = host.http.get(host.link).text
    assert 'id="swamp-box"' in page
    assert not [word for word in ("autumn", "swamp-night", "stone-owl") if word in page]
    theirs = [path for path in assets.files() if path.startswith("raz_dva/sealed/")]
    assert {host.get(f"static/any/{path}").status_code for path in theirs} == {404}
