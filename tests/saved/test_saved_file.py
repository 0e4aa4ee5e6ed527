"""A house file of format 2, as its first release wrote it."""

import json
from pathlib import Path

SAVED = (Path(__file__).parent / "2-file" / "house.json").read_bytes()


def test_it_makes_the_same_house_with_its_ceremony_waiting(device):
    host = device()
    assert host.upload(SAVED).status_code == 303
    assert host.get("export").json() == json.loads(SAVED)
    assert host.look().progress == (6, 0)
    assert host.do("stick", "door").look().progress == (6, 1)
