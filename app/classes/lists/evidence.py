"""How much a word looks like a first name or a surname in a Czech or Slovak class."""

from unicodedata import normalize

import regex

from app.classes.lists import known_names

SURE = 3
BRACKETS = regex.compile(r" \([^()]*\)")

_MOST_WORDS = 12
_MARKS = regex.compile(r"\p{M}+")
_STROKES = str.maketrans("đł", "dl")
_SURNAME = regex.compile(
    r".{2}(?:ov[aá]|[áý]|.[sc]k(?:y|i|yi|yj|iy|ij|aya)|[eé]nko|[čcšh]uk|[yij]uk|[oe]v|eva|ák|ů"
    r"|[oe]vi[čcć]|ov[yi]ch|енко|[ую]к|[оеє]ва?|ськ(?:ий|а)|ич)$"
)
# Pet names end like this too: Vašek, Pepík.
_PERHAPS_SURNAME = regex.compile(
    r".{2}(?:ek|ec|[ií]k|ak|[aá][řr]|[íi]ř|al|il|er|man+|ny|ly|[sc]ka|son)$"
)
_PATRONYMIC = regex.compile(
    r".{3}(?:[oe]v[yi](?:ch|č|c)|[iïoe]vna|[оеє]вич|[іїое]вна)$",
)
_INITIAL = regex.compile(r"\p{L}{1,8}\.|\p{L}")
_NUMBERING = regex.compile(
    r"^(?:[\p{Pd}•*·▪●○◦\uf0b7]+ |[•·▪●○◦]|-(?=\p{L})|\(?\d{1,3}(?:[.)]+ ?(?:- )?| - | ))+"
)
# What follows a name: a note, a date of birth, an address.
_AFTERWORD = regex.compile(r" (?:[(\[]|\p{Pd} |\*?\d|nar\.|\S+@).*|: .*")
_LETTER = regex.compile(r"\p{L}")
_SIGN = regex.compile(r"\p{Extended_Pictographic}|[=+]\d")
_CLASS = regex.compile(r"(?:\d|[IVX]{1,4}\.)\.? ?\p{L}")


def plain(text: str) -> str:
    """In small letters and without accents."""
    if text.isascii():
        return text.lower()
    return _MARKS.sub("", normalize("NFD", text.lower())).translate(_STROKES)


_GIVEN = frozenset(plain(known_names.GIVEN).split())
_EITHER = frozenset(plain(known_names.GIVEN_OR_SURNAMES).split())
_SURNAMES = frozenset(plain(known_names.SURNAMES).split())
_VIETNAMESE = frozenset(plain(known_names.VIETNAMESE_FAMILIES).split())
_VIETNAMESE_EITHER = frozenset(plain(known_names.VIETNAMESE_FAMILIES_OR_GIVEN).split())


def likeness(word: str) -> int:
    """From `SURE` for a first name, through 0 for a word that tells nothing, to `-SURE`."""
    if len(word) > 40:
        return 0
    word = word.lower()
    bare = plain(word)
    # Without their accents, Jarý and Malá would pass for pet names.
    if word.endswith(("á", "ý")) and len(word) > 3:
        return -SURE
    if bare in _EITHER:
        return 1
    if all(part in _GIVEN or part in _EITHER for part in bare.split("-")):
        return SURE
    if bare in _SURNAMES or bare in _VIETNAMESE or _SURNAME.search(word) or is_initial(word):
        return -SURE
    return -1 if bare in _VIETNAMESE_EITHER or _PERHAPS_SURNAME.search(word) else 0


def has_given_name(text: str) -> bool:
    return any(likeness(word) > 0 for word in words_of(text))


def is_initial(word: str) -> bool:
    """As in "Jan N." and "Jan Nov."."""
    return bool(_INITIAL.fullmatch(word))


def is_patronymic(word: str) -> bool:
    return bool(_PATRONYMIC.search(word.lower()))


def is_vietnamese_family(word: str) -> bool:
    return plain(word) in _VIETNAMESE or plain(word) in _VIETNAMESE_EITHER


def words_of(text: str) -> list[str]:
    """The words that may be a name: without a number before it, or a note after it."""
    if _CLASS.fullmatch(text):
        return []
    text = BRACKETS.sub("", _NUMBERING.sub("", text.strip()[:200]))
    words = _AFTERWORD.sub("", text).replace(",", " ").split()[:_MOST_WORDS]
    words = [word for word in words if not word[0].isdigit()]
    # A picture may be a whole name, but beside a name it is an ornament.
    words = list(filter(_LETTER.search, words)) or list(filter(_SIGN.search, words))
    return list(filter(None, map(_bare, words)))


def _bare(word: str) -> str:
    word = word.strip("'\"„“”‚‘*")
    # The full stop that ends "Anna, Eva a Jan." makes no initial.
    stem = word.removesuffix(".")
    return stem if stem != word and (likeness(stem) > 0 or len(stem) > 5) else word
