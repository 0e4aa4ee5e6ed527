"""`tsc` checks the JSDoc types of every browser module but those in tools/untyped.txt."""

import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
CONFIG = "tests/tools/tsconfig.json"
UNTYPED = (ROOT / "tests/tools/untyped.txt").read_text().splitlines()


def type_errors(node_tools, root):
    """Excluding a module would not do: tsc checks whatever a checked module imports."""
    command = [node_tools / "node_modules/.bin/tsc", "--project", CONFIG, "--pretty", "false"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    errors = re.findall(r"^\S.*(?:\n .*)*", done.stdout, re.MULTILINE)
    assert errors or done.returncode == 0, done.stderr
    return [error for error in errors if error.partition("(")[0] not in UNTYPED]


def test_our_modules_pass(node_tools):
    assert type_errors(node_tools, ROOT) == []


def test_a_new_module_is_checked_without_being_listed(node_tools, tmp_path):
    shutil.copytree(ROOT / "static", tmp_path / "static")
    (tmp_path / CONFIG).parent.mkdir(parents=True)
    shutil.copy(ROOT / CONFIG, tmp_path / CONFIG)
    (tmp_path / "static/new_game").mkdir()
    (tmp_path / "static/new_game/game.js").write_text(
        'import { onEveryTap } from "../js/gestures.js";\n'
        'onEveryTap("roll");\n'
        "export const twice = (untyped) => 2 * untyped;\n"
    )
    wrong, missing = (e for e in type_errors(node_tools, tmp_path) if "new_game/game.js" in e)
    assert "'string' is not assignable" in wrong
    assert "'untyped' implicitly has an 'any' type" in missing
