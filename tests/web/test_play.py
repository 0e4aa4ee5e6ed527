"""A game over forms and sockets."""

import pytest

from harness.race import race

SUM_ANSWERS = [f"answer:{number}" for number in range(13)]


def game_actions(screen):
    return [action for action in screen.actions if action.startswith(("roll", "answer:"))]


@pytest.mark.both_databases
def test_a_whole_game_shows_everybody_one_position_and_only_the_mover_its_buttons(device, lobby):
    host, guest = lobby("Máma", "Pepa")
    host.do("option:loop:kind", "option:counting:auto:red", "start")
    sockets = {"red": host.connect(), "blue": guest.connect()}
    everybody = sockets | {"onlooker": device().visit(host.link).connect()}
    position = sockets["red"].screen.position
    while position.status == "playing":
        offered = [who for who, socket in everybody.items() if game_actions(socket.screen)]
        assert offered == [position.turn]
        mover = sockets[position.turn]
        mover.send(mover.screen.right_action)
        position = mover.at(position.version + 1).position
        for socket in everybody.values():
            assert socket.at(position.version).position == position
    assert position.status == "finished"
    assert host.look().position == position


def test_the_dice_stand_as_a_sum_and_the_pawn_walks_on_the_right_answer(table):
    child, parent = table(race(red=4, tap=("red",)).roll(1, "-", 6))
    assert child.look().dice == parent.look().dice == ["6", "-", "1"]
    assert game_actions(child.look()) == SUM_ANSWERS
    assert child.do("answer:7").look().pieces["red"] == "4"
    assert game_actions(child.look()) == SUM_ANSWERS
    assert child.do("answer:5").look().pieces["red"] == "9"
    assert game_actions(parent.look()) == ["roll"]


def test_a_childs_mistake_shows_on_no_other_device(device, table):
    child, sister = table(race(tap=("red",)).roll(3, "+", 2))
    others = [sister, device().visit(child.link)]
    sockets = [other.connect() for other in others]
    before = [socket.screen.text("#room") for socket in sockets]
    version = child.do("answer:4").look().version
    assert [socket.at(version).text("#room") for socket in sockets] == before
    assert [other.look().text("#room") for other in others] == before
    assert all("missed" not in socket.screen.html for socket in sockets)


def test_a_second_tab_keeps_in_step(table):
    host, _guest = table(race())
    first, second = host.connect(), host.connect()
    version = first.screen.version + 1
    first.send("roll")
    assert second.at(version).position == first.at(version).position


def test_a_dead_socket_is_nobody_elses_trouble(table):
    host, guest = table(race())
    dead, alive = guest.connect(), guest.connect()
    dead.connection.close_socket()
    position = host.do("roll").look().position
    assert alive.at(position.version).position == position


def test_a_phone_that_slept_finds_its_seat_and_the_present_board(table):
    child, parent = table(race(tap=("red",)).roll(3, "+", 2))
    parent.connect().connection.close()
    child.do("answer:5")
    screen = parent.connect().screen
    assert (screen.pieces["red"], game_actions(screen)) == ("5", ["roll"])


@pytest.mark.parametrize(
    ("asked_for", "language", "nameless"),
    [
        (None, "cs", "Krokodýl"),
        ("cs-CZ,cs;q=0.9,en;q=0.8", "cs", "Krokodýl"),
        ("en-GB,en;q=0.9,cs;q=0.8", "en", "Crocodile"),
        ("sk-SK,sk;q=0.9,cs;q=0.8", "sk", "Krokodíl"),
        (";;q=x,", "cs", "Krokodýl"),
    ],
)
def test_each_device_reads_its_own_language(device, lobby, asked_for, language, nameless):
    [host] = lobby("")
    visitor = device(language=asked_for).visit(host.link)
    assert visitor.look().values("html", "lang") == [language]
    assert nameless in visitor.look().text("#room")
    assert nameless in visitor.connect().screen.text("#room")
