"""The styles and scripts use nothing that Safari 16 or Chrome 110 lacks."""

import subprocess

import pytest

from app import folders


def complaints(node_tools, linter, folder):
    arguments = {"eslint": ["."], "stylelint": ["**/*.css"]}[linter]
    command = [node_tools / "node_modules/.bin" / linter, *arguments]
    command += ["--config", node_tools / f"{linter}.config.js"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done.stdout + done.stderr if done.returncode else ""


@pytest.mark.parametrize("linter", ["eslint", "stylelint"])
def test_our_files_pass(node_tools, linter):
    assert complaints(node_tools, linter, folders.STATIC) == ""


@pytest.mark.parametrize(
    ("linter", "name", "text", "named"),
    [
        (
            "eslint",
            "new.js",
            "requestIdleCallback(() => Object.groupBy([], String));",
            ("requestIdleCallback", "groupBy"),
        ),
        (
            "stylelint",
            "new.css",
            "a { & b { color: color-mix(in srgb, red, blue); } }"
            "b { text-decoration: underline red 2px; }",
            ("nesting", "color-mix", "text-decoration-line"),
        ),
    ],
)
def test_the_linters_catch_what_is_too_new(node_tools, tmp_path, linter, name, text, named):
    (tmp_path / name).write_text(text)
    said = complaints(node_tools, linter, tmp_path)
    assert [word for word in named if word not in said] == []
