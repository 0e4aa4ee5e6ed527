"""Starts the longest files first, and shares them among the test processes.

Each process is dealt one stretch of the tests, and an idle one takes from the end of another's.
Long tests that wait at the start of one stretch would be the last to be shared.
"""

import os

import pytest

SECONDS = {
    "browser/test_ponozkozrouti_layout.py": 230,
    "houses/test_sums.py": 220,
    "browser/test_a_whole_lesson.py": 180,
    "browser/test_raz_dva.py": 140,
    "packages/test_app.py": 130,
    "test_benchmark.py": 120,
    "packages/test_packages.py": 120,
    "browser/test_accessibility.py": 110,
    "browser/test_evening.py": 100,
    "browser/test_ponozkozrouti.py": 90,
    "browser/test_one_screen.py": 90,
    "classes/test_school.py": 70,
    "browser/test_looks.py": 50,
    "live/test_process_faults.py": 40,
    "browser/test_never_waiting.py": 40,
    "browser/test_second_evening.py": 25,
}
"""Roughly, on a slow day."""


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
    for stretch in stretches:
        missing = max(len(items) // processes - len(stretch), 0)
        stretch += rest[:missing]
        del rest[:missing]
        # Side by side, they share one Chromium.
        stretch.sort(key=lambda item: not item.nodeid.startswith("tests/browser/"))
    items[:] = [item for stretch in (*stretches, rest) for item in stretch]
