"""Starts the longest files first, and shares them among the test processes.

Each process is dealt one stretch of the tests, and an idle one takes from the end of another's.
Long tests that wait at the start of one stretch would be the last to be shared.
"""

import os
from itertools import filterfalse

import pytest

SECONDS = {
    "browser/test_accessibility.py": 130,
    "browser/test_ponozkozrouti_layout.py": 120,
    "browser/test_ponozkozrouti.py": 100,
    "browser/test_raz_dva.py": 100,
    "test_benchmark.py": 90,
    "games/test_random_play.py": 80,
    "packages/test_app.py": 80,
    "browser/test_engines.py": 80,
    "browser/test_one_screen.py": 75,
    "houses/test_erasing.py": 70,
    "houses/test_shut_rooms.py": 65,
    "browser/test_never_waiting.py": 60,
    "browser/test_a_child_alone.py": 60,
    "packages/test_packages.py": 55,
    "houses/test_sums.py": 55,
    "browser/test_evening.py": 55,
    "commands/test_stopping.py": 45,
    "browser/test_first_evening.py": 45,
    "browser/test_connection.py": 45,
    "browser/test_second_evening.py": 40,
    "games/ponozkozrouti/test_together.py": 35,
    "web/test_secrecy.py": 35,
    "browser/test_sound_and_voice.py": 35,
    "web/test_one_address.py": 35,
    "browser/test_looks.py": 35,
    "browser/test_networks.py": 35,
    "third_game/test_adding_a_game.py": 35,
    "live/test_process_faults.py": 30,
    "live/test_commit_faults.py": 30,
    "server/test_routing.py": 30,
    "web/test_anything_goes.py": 30,
    "web/test_rule_words.py": 25,
    "houses/test_both_seasons.py": 25,
    "classes/test_school.py": 20,
}
"""Roughly, on a slow day."""


def _has_a_browser(item: pytest.Item) -> bool:
    return item.nodeid.startswith("tests/browser/")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    processes = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    stretches, busy = [[] for _ in range(processes)], [0] * processes
    for name, seconds in SECONDS.items():
        idlest = busy.index(min(busy))
        stretches[idlest] += [item for item in items if item.nodeid.startswith(f"tests/{name}")]
        busy[idlest] += seconds
    placed = {item for stretch in stretches for item in stretch}
    rest = [item for item in items if item not in placed]
    in_a_browser, rest = [*filter(_has_a_browser, rest)], [*filterfalse(_has_a_browser, rest)]
    for number, stretch in enumerate(stretches):
        # Those in a browser stand side by side, to share one Chromium. Only short tests follow.
        stretch.sort(key=_has_a_browser)
        stretch += in_a_browser[number::processes]
        missing = max(len(items) // processes - len(stretch), 0)
        stretch += rest[:missing]
        del rest[:missing]
    items[:] = [item for stretch in (*stretches, rest) for item in stretch]
