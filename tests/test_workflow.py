"""The GitHub workflows pass actionlint, and use nothing that GitHub has retired."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.optional

WORKFLOWS = sorted((Path(__file__).parents[1] / ".github/workflows").iterdir())
FIRST_ON_NODE_24 = {"checkout": 5, "setup-python": 6, "upload-artifact": 6, "download-artifact": 7}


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


def test_no_action_needs_node_20_and_no_runner_is_retired():
    text = "".join(path.read_text() for path in WORKFLOWS)
    used = re.findall(r"uses: actions/([\w-]+)@v(\d+)", text)
    assert len(used) == text.count("uses:")
    assert [name for name, major in used if int(major) < FIRST_ON_NODE_24[name]] == []
    assert min(map(int, re.findall(r"ubuntu-(\d+)", text))) >= 24
