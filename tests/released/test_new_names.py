"""The old names are for other people's programs."""

import ast
from pathlib import Path

import pytest

from app.released import MODULES, NAMES

ROOT = Path(__file__).parents[2]
OLD = {
    "app.retired",
    *MODULES,
    *(f"{module}.{name}" for module, names in NAMES.items() for name in names),
}


def old_names_in(source):
    nodes, imported, used = list(ast.walk(ast.parse(source))), {}, set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            within = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            imported |= {each.asname or each.name: within + each.name for each in node.names}
            used |= {within + each.name for each in node.names}
    for node in nodes:
        if isinstance(node, ast.Attribute):
            first, _, rest = ast.unparse(node).partition(".")
            used.add(f"{imported.get(first, first)}.{rest}")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            used.add(node.value.replace(":", "."))
    ours = [f"{name}." for name in used if name.startswith("app.")]
    return {old for old in OLD for name in ours if name.startswith(f"{old}.")}


def sources():
    for folder in ("app", "benchmarks", "migrations", "scripts", "tests"):
        yield from (p for p in (ROOT / folder).rglob("*.py") if "node_modules" not in p.parts)
    scripts = (path for path in (ROOT / "scripts").iterdir() if path.is_file())
    yield from (path for path in scripts if b"python" in path.read_bytes().partition(b"\n")[0])


def test_the_project_uses_only_the_new_names():
    found = {
        str(path.relative_to(ROOT)): old
        for path in sources()
        if "released" not in path.relative_to(ROOT).with_suffix("").parts
        and (old := old_names_in(path.read_text(encoding="utf-8")))
    }
    assert found == {}


@pytest.mark.parametrize(
    "source",
    [
        "import app.rooms.keeping",
        "from app.rooms import keeping as upkeep",
        "from app.rooms.keeping import rename",
        "from app.store.commit import Scribe",
        "from app.store import commit; commit.Scribe()",
        "patch('app.web.limits.LARGEST_FORM', 1)",
    ],
)
def test_an_old_name_is_noticed(source):
    assert len(old_names_in(source)) == 1
