"""What a table of Raz dva has chosen, on its rules page and in play."""

from harness.race import race


def test_the_rules_page_tells_every_variant_or_only_this_tables(device):
    host = device(language="en")
    every = host.http.get("/rules/raz-dva").text
    assert all(page in every for page in ("Into the loop", "The easier loop", "The dragonfly"))
    assert "At this table" not in every

    host.open_room("Máma").do("option:loop:short", "option:finish:all")
    ours = host.http.get("/rules/raz-dva", params={"room": host.link.split("/")[-1]}).text
    assert "At this table: Easier" in ours
    assert "At this table: Everybody home" in ours
    assert "Into the loop" not in ours
    assert "The dragonfly" not in ours


def test_the_rules_page_keeps_to_the_running_race_when_an_age_changes(lobby):
    host, _child = lobby("Máma", "Pepa")
    host.http.headers["Accept-Language"] = "en"
    host.do("start", "age:blue:4")
    ours = host.http.get("/rules/raz-dva", params={"room": host.link.split("/")[-1]}).text
    assert ("Into the loop" in ours, "The easier loop" in ours) == (True, False)


def test_help_switched_on_in_play_answers_the_open_sum(table):
    child, parent = table(race(tap=("red",)).roll(3, "+", 2))
    child.do("option:counting:auto:red")
    assert (parent.look().pieces["red"], parent.look().turn) == ("5", "blue")
