"""The GitHub workflows pass actionlint."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.optional

WORKFLOWS = sorted((Path(__file__).parents[1] / ".github/workflows").iterdir())


@pytest.fixture
def actionlint():
    program = shutil.which("actionlint") or pytest.skip("actionlint is not on the PATH.")
    return lambda *files: subprocess.run([program, *files], capture_output=True, text=True)


def test_our_workflows_pass(actionlint):
    done = actionlint(*WORKFLOWS)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_misspelt_key_fails(actionlint, tmp_path):
    spoilt = tmp_path / "spoilt.yml"
    spoilt.write_text(WORKFLOWS[0].read_text().replace("runs-on", "run-on"))
    done = actionlint(spoilt)
    assert done.returncode == 1
    assert "run-on" in done.stdout
