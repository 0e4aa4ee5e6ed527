"""Marks each test by what it needs beyond Python. `--quick` runs those that need nothing."""

import re

import pytest

MARKERS = {
    "browser": "drives a browser",
    "postgresql": "needs PostgreSQL",
    "tools": "needs npm, actionlint, nginx, Caddy, openssl or network namespaces",
    "packages": "builds and installs the packages (set by hand)",
    "faults": "is about a process that is killed, stopped or flooded (set by hand)",
    "thorough": "tries more cases of something that the quick loop tries too (set by hand)",
}
MARKER_OF_FIXTURE = {
    "chromium": "browser",
    "window": "browser",
    "postgres_programs": "postgresql",
    "npm": "tools",
    "nginx_program": "tools",
    "caddy_program": "tools",
    "certificate": "tools",
    "actionlint": "tools",
    "namespaces": "tools",
}


def needs(item: pytest.Item) -> set[str]:
    found = {MARKER_OF_FIXTURE[name] for name in item.fixturenames if name in MARKER_OF_FIXTURE}
    # A database's fixture is asked for only as the test runs, by the parameter that names it.
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    if any(isinstance(p, str) and re.search(r"\bpostgresql$", p) for p in parameters):
        found.add("postgresql")
    return found


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=f"leave out: {', '.join(MARKERS)}")


def pytest_configure(config):
    for name, meaning in MARKERS.items():
        config.addinivalue_line("markers", f"{name}: {meaning}")


# Before `-m` looks at the markers.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for name in needs(item):
            item.add_marker(name)
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not _is_quick(item)])
        items[:] = filter(_is_quick, items)


def _is_quick(item: pytest.Item) -> bool:
    return not any(marker.name in MARKERS for marker in item.iter_markers())


def leave_out_if_quick(config: pytest.Config) -> None:
    """For a fixture that a test may ask for as it runs, too late for a marker."""
    if config.getoption("quick"):
        pytest.skip("They need more than Python. `./scripts/test --all` runs them.")
