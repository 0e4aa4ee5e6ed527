"""The jar of fireflies. A right answer meanwhile puts one in, and a full jar lures a creature."""

from msgspec import Struct
from msgspec.structs import replace

from app.games.protocol import Meanwhile
from app.games.raz_dva.creatures import KINDS, Wildlife
from app.games.raz_dva.state import Opening, Race

IN_A_JAR = 20


class JarView(Struct, frozen=True):
    caught: int
    """Also those of the jars that are full."""
    fireflies: int
    """In the jar that is being filled."""
    lured: tuple[str, ...]
    """The latest kinds that full jars have lured. In a house they move in when the race ends."""
    awaited: str
    size: int = IN_A_JAR

    @property
    def is_full(self) -> bool:
        """A full jar stays in sight, with its guest, until the next firefly comes."""
        return bool(self.lured) and not self.fireflies

    @property
    def shown(self) -> int:
        return self.size if self.is_full else self.fireflies

    @property
    def guest(self) -> str:
        return self.lured[-1] if self.is_full else self.awaited


def view(wildlife: Wildlife | None, caught: int) -> JarView:
    settled, (full, fireflies) = wildlife.creatures if wildlife else 0, divmod(caught, IN_A_JAR)
    places = range(settled, settled + full + 1)[-len(KINDS) - 1 :]
    *lured, awaited = (KINDS[place % len(KINDS)] for place in places)
    return JarView(caught, fireflies, tuple(lured), awaited)


def lure(wildlife: Wildlife, caught: int) -> tuple[Wildlife, int]:
    full, left = divmod(caught, IN_A_JAR)
    come, lured = wildlife.creatures + full, wildlife.lured + full
    return replace(wildlife, creatures=come, lured=lured, just_lured=full), left


MEANWHILE: Meanwhile[Race, Wildlife] = Meanwhile(
    turn=lambda race: None if isinstance(race.phase, Opening) else race.turns,
    jar=view,
    spend=lure,
)
