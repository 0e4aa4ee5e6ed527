"""What a copy of U stolu must do, however it was packed."""

from harness.device import Device


def plays_a_race_and_serves_its_files(red: Device, blue: Device) -> None:
    """From a lobby of Raz dva."""
    red.do("option:loop:short", "start")
    while (screen := red.look()).status == "playing":
        mover = red if screen.turn == "red" else blue
        mover.do(mover.look().right_action)
    assert "vyhrává!" in screen.text()
    serves_its_files(red)


def serves_its_files(device: Device) -> None:
    screen = device.look()
    addresses = screen.values("link", "href") + screen.values("script", "src")
    assert {device.http.get(address).status_code for address in addresses} == {200}
