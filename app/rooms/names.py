"""Names as people type them, and as they see them."""

from functools import cache, lru_cache
from unicodedata import normalize

import regex

from app.rooms.refusals import Reason, require

LONGEST_NAME = 24
LONGEST_HOUSE_NAME = 40
# In code points. No form carries more, and the longest emoji is made of ten.
_MOST_TYPED = 16 * 1024
_MOST_IN_AN_EMOJI = 10

# These would turn the rest of a sentence round. Joiners stay: emoji and some scripts need them.
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0x200B, 0xFEFF])
_CHARACTER = regex.compile(r"\X")
_UNREADABLE = regex.compile(r"[\p{Cc}\p{Cs}]")
_BLANK = regex.compile("[\u2800\u3164\uffa0\ufffc\U0001d159]")
# The first group is what does show: the tags that pick a flag, and a joiner inside an emoji.
_UNSEEN = regex.compile(
    r"(🏴[\U000e0020-\U000e007e]+\U000e007f"
    r"|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic}))"
    r"|[\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]"
)
_APOSTROPHE = regex.compile(r"[\p{Quotation_Mark}`´ʹʻʼʽ′]")
_DASH = regex.compile(r"\p{Dash}")
_GREEK_OR_CYRILLIC = regex.compile(r"[\p{Greek}\p{Cyrillic}]")


def tidy(typed: str, longest: int = LONGEST_NAME) -> str:
    """Trims spaces and composes accents. Anything printable is a name, if some of it shows."""

    def fits(size: int, most: int) -> None:
        require(size <= most, Reason.NAME_TOO_LONG, str(longest))

    fits(len(typed), _MOST_TYPED)
    name = " ".join(typed.translate(_DIRECTION_MARKS).split())
    # Composing takes quadratic time, and may lengthen a name.
    fits(len(name), longest * _MOST_IN_AN_EMOJI)
    name = normalize("NFC", name)
    fits(len(name), longest * _MOST_IN_AN_EMOJI)
    seen = characters(name)
    fits(len(seen), longest)
    # A tower of accents is one character, but would cover the page.
    fits(max(map(len, seen), default=0), longest)
    require(not _UNREADABLE.search(name), Reason.NAME_UNREADABLE)
    return name if _visible(name) else ""


def tidy_house(typed: str) -> str:
    return tidy(typed, LONGEST_HOUSE_NAME)


def same(one: str, other: str) -> bool:
    return key(one) == key(other)


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """Equal for tidy names that a person takes for the same. Accents count; case does not."""
    # Quotes go first, because ´ would decompose into a space and an accent.
    text = normalize("NFKD", _APOSTROPHE.sub("'", _visible(name)))
    text = normalize("NFKD", text.casefold()).replace("i\N{COMBINING DOT ABOVE}", "i")
    return _GREEK_OR_CYRILLIC.sub(lambda letter: _look_alike(letter[0]), _DASH.sub("-", text))


@lru_cache(maxsize=4096)
def initial(name: str) -> str:
    """The first character that shows, as a capital if it has one."""
    first = next((each for each in characters(name) if _visible(each)), "")
    return first.upper() if len(characters(first.upper())) == 1 else first


@lru_cache(maxsize=4096)
def longest_word(name: str) -> int:
    """In characters. A line may break at a space, or after a hyphen."""
    return max((len(characters(word)) for word in name.replace("-", "- ").split()), default=0)


def characters(text: str) -> list[str]:
    """What a person sees as one character each. Text is cut only between these."""
    return _CHARACTER.findall(text)


def _visible(text: str) -> str:
    return " ".join(_UNSEEN.sub(r"\1", _BLANK.sub(" ", text)).split())


@cache
def _look_alike(letter: str) -> str:
    """The Latin letter whose capital looks the same, by Unicode's table of confusables. The
    whole table would go too far: it takes Ela for EIa, and Marni for Mami."""
    # The table costs megabytes, and most servers never meet such a letter.
    from confusable_homoglyphs.confusables import confusables_data

    for twin in confusables_data.get(letter.upper(), ()):
        # The table files every upright stroke under a small L.
        capital = "I" if twin["c"] == "l" else str(twin["c"])
        if len(capital) == 1 and "A" <= capital <= "Z":
            return capital.lower()
    return letter
