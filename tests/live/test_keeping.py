"""What a player saw happen is stored, whatever is killed."""

import pytest

from harness.hunt import hunt
from harness.server import Server
from harness.waiting import until

pytestmark = pytest.mark.faults

ON_POSTGRES = pytest.mark.parametrize("database", ["postgresql"])


def play(sockets, moves: int):
    """Gives the position that the last mover saw."""
    position = sockets["red"].screen.position
    for _ in range(moves):
        mover = sockets[position.turn]
        mover.send(mover.at(position.version).right_action)
        position = mover.at(position.version + 1).position
    return position


@pytest.mark.both_databases
def test_a_killed_server_comes_back_with_the_position_last_seen(start_server, lobby):
    server = start_server()
    red, blue = lobby("Máma", "Pepa", server=server)
    seen = play({"red": red.do("start").connect(), "blue": blue.connect()}, moves=7)
    server.kill()
    # With no fork, so that it has nothing in common with the first, not even its hash seed.
    start_server(port=server.port, fork=False)
    assert red.look().position == blue.look().position == seen
    assert play({"red": red.connect(), "blue": blue.connect()}, moves=1).version > seen.version


@pytest.mark.both_databases
def test_a_peek_outlives_a_reload_and_a_killed_server_and_stays_private(start_server, table):
    server = start_server()
    red, blue = table(hunt().lay(b1="green:trunk").awake(), server)
    assert red.do("peek:b1").look().tiles == {"b1": "green:trunk"}
    server.kill()
    server.start()
    assert red.look().tiles == red.connect().screen.tiles == {"b1": "green:trunk"}
    assert blue.look().tiles == blue.connect().screen.tiles == {}
    assert red.do("done").look().tiles == {}


@ON_POSTGRES
def test_a_move_that_cannot_be_stored_is_not_shown_and_play_resumes_with_the_database(
    own_postgres, stack, tmp_path, lobby
):
    server = stack.enter_context(Server(own_postgres.new_database(), tmp_path, fork=True))
    red, blue = lobby("Máma", "Pepa", server=server)
    watching = blue.connect()
    seen = watching.at(red.do("start").look().version).position
    own_postgres.crash()
    assert red.act("roll", seen.version).status_code == 503
    assert server.health() == 503
    watching.ping()
    assert watching.screen.position == seen
    own_postgres.start()
    until(lambda: server.health() == 200, "the server finds its database again")
    assert red.look().position == seen
    assert red.act("roll", seen.version).status_code == 303
    assert watching.at(seen.version + 1).turn == "blue"
