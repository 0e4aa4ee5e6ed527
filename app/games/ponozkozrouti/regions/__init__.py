"""A hunt's screen, as the values that its macros draw."""

from app.games.ponozkozrouti.regions import board, prompts, seats, tray
from app.games.regions import Regions

REGIONS: Regions = {
    "prompt": prompts.prompt,
    "announce": prompts.announce,
    "seat": seats.seat,
    "score": seats.score,
    "board": board.board,
    "uses": board.uses,
    "tray": tray.tray,
    "offer": tray.offer,
}
