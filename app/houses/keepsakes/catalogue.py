"""All the keepsakes there are. Each has its picture in `static/keepsakes/`."""

from typing import Literal, get_args

Kind = Literal["head", "face", "held", "floor", "wall"]
Paint = Literal["red", "orange", "yellow", "green", "blue", "violet", "pink"]
PAINTS: tuple[Paint, ...] = get_args(Paint)

WORN: tuple[Kind, ...] = ("face", "head", "held")
"""A figure wears one of each, drawn in this order."""
Corner = tuple[int, int]
"""A thing's left and top, in hundredths of its room."""
CORNERS: dict[Kind, tuple[Corner, ...]] = {
    "wall": ((3, 5), (77, 5), (40, 1)),
    "floor": ((1, 66), (77, 66), (26, 67), (52, 67)),
}
"""Of each spot. A thing stands there until it is moved."""
FARTHEST: Corner = (78, 68)
"""Any further, and a thing would stick out of the room."""
SPOTS: dict[Kind, int] = {kind: len(corners) for kind, corners in CORNERS.items()}
"""How many of each a room holds."""

_COMMON: dict[Kind, str] = {
    "head": "top-hat pirate-hat wizard-hat wreath bunny-ears antlers chef-hat propeller-cap"
    " viking-helmet unicorn-horn bow party-hat",
    "face": "glasses star-glasses moustache clown-nose mask goggles",
    "held": "balloon wand lollipop umbrella pinwheel lantern flag ice-cream",
    "floor": "teddy rocking-horse train drum cactus fishbowl armchair lamp dinosaur robot piano"
    " tent cake scooter",
    "wall": "clock kite picture pennants moon aeroplane mirror birdhouse guitar rocket",
}
RARE: dict[str, Kind] = {
    "dragon": "floor",
    "treasure-chest": "floor",
    "disco-ball": "wall",
    "comet": "wall",
    "fire-helmet": "head",
    "golden-sock": "held",
}
"""Only for a house that has come to the very end of a campaign."""
KINDS: dict[str, Kind] = {
    thing: kind for kind, things in _COMMON.items() for thing in things.split()
} | RARE
