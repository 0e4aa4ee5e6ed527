"""The environment that Compose gives our container, worked out from the files, without Docker."""

import re

from tests.support.manual import ROOT


def environment(dot_env: dict[str, str]) -> dict[str, str]:
    image = re.search(r"^ENV ((?:.*\\\n)*.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1]
    ours = (ROOT / "docker-compose.yml").read_text().partition("\n  database:")[0]
    listed = re.findall(r"^      ([A-Z_]+): (.*)", ours.partition("environment:")[2], re.MULTILINE)
    return dict(re.findall(r"(USTOLU_\w+)=(\S+)", image)) | {
        name: re.sub(r"\$\{(\w+):-([^}]*)\}", lambda m: dot_env.get(m[1]) or m[2], value)
        for name, value in listed
    }
