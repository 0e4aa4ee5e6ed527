"""The same hunt, with the tiles that a viewer may not see shuffled among themselves."""

from msgspec.structs import replace

from app.games.chance import Chance
from app.games.ponozkozrouti.state import Hunt
from app.games.protocol import Colour


def redraw(hunt: Hunt, seat: Colour | None, chance: Chance) -> Hunt:
    known = {*hunt.face_up, hunt.shown}
    if seat:
        known.update(hunt.seen.get(seat, ()))
    if hunt.team or seat == hunt.turn:
        known.update(hunt.looked_at)
    hidden = [cell for cell in hunt.tiles if cell not in known]
    faces = chance.shuffled(hunt.tiles[cell] for cell in hidden)
    return replace(hunt, tiles=hunt.tiles | dict(zip(hidden, faces, strict=True)))
