"""A teacher and her pupils' tablets, on the public surface only."""

from collections.abc import Callable, Sequence

from harness.device import Device
from harness.screen import Screen

NAMES = (
    "Adam", "Anička", "Bára", "Cyril", "Dominik", "Eliška", "Ema", "Filip", "Hana", "Honza",
    "Jakub", "Julie", "Karolína", "Kryštof", "Lucie", "Matěj", "Natálie", "Ondra", "Petr", "Róza",
    "Šimon", "Tereza", "Vojta", "Žofie", "Albert", "Běta", "David", "Ela", "Gábina", "Ivan",
    "Jonáš", "Klára", "Linda", "Marek", "Nela", "Oliver", "Pavla", "Radek", "Sára", "Tomáš",
)  # fmt: skip


class Classroom:
    """`new_device` is the fixture `device`, or a function like it."""

    def __init__(self, new_device: Callable[[], Device], names: Sequence[str] = NAMES[:6]) -> None:
        self._new_device = new_device
        self.teacher = new_device()
        made = self.teacher.http.post(
            "/classes", data={"class": "1. A", "pupils": "\n".join(names)}
        )
        assert made.status_code == 303, made.text
        self.teacher.link = made.headers["location"]
        page = self.teacher.look()
        self.entrance = page.values("a[data-entrance]", "href")[0]
        self.code = page.values("#lesson", "data-code")[0]

    @property
    def ids(self) -> dict[str, str]:
        page = self.teacher.look()
        names, ids = (page.values("[data-pupil]", hook) for hook in ("data-name", "data-pupil"))
        return dict(zip(names, ids, strict=True))

    def marked(self, hook: str) -> list[str]:
        """Those whom her page marks as `come`, `away` or `stuck`."""
        return self.teacher.look().values(f"[data-pupil][data-{hook}]", "data-name")

    def do(self, *actions: str) -> None:
        for action in actions:
            response = self.teacher.post("act", action=action)
            assert response.status_code == 303, (action, Screen(response.text).notice)

    def tablet(self, *names: str, device: Device | None = None) -> Device:
        """On which those pupils have tapped their names."""
        device, ids = device or self._new_device(), self.ids
        for name in names:
            response = device.http.post(f"{self.entrance}/join", data={"pupil": ids[name]})
            assert response.status_code == 303, (name, Screen(response.text).notice)
        return self.follow(device)

    def follow(self, *tablets: Device) -> Device:
        """Each goes where the pupils' link leads it now. Gives the first."""
        for tablet in tablets:
            tablet.link = tablet.http.get(self.entrance).headers.get("location", self.entrance)
        return tablets[0]
