"""The words around a list's names: titles, footers and labels, in Czech, Slovak and English."""

import regex

from app.classes.lists.evidence import has_given_name, plain

_WORD = regex.compile(r"\p{L}+")
_DEGREE = regex.compile(r"\b(?:mgr|ing|bc|paeddr|phdr|rndr|mudr|judr|mga|mrs|mr|ms)\b")
_ADULT = regex.compile(
    r"\b(?:(?:ucitel|asistent|vychovatel|reditel|riaditel)(?:e|i|ia|a|k[ay])?|vyucujici|tridni"
    r"|triedn[ay]|rodic(?:e|u|a|ia|ov)?|zastupc(?:e|i|u|a|ov|ovia)|zakonn\w+|matk[ay]|otec|otc[ea]"
    r"|teachers?|parents?|guardians?|mother|father)\b"
)
_ADULTS_HEADING = regex.compile(
    r"(?:ucitele|ucitelia|rodice|rodicia|zakonni zastupci|zakonni zastupcovia|teachers|parents):?"
)
_REMARKS = regex.compile(
    r"seznam|zoznam|jmenny|menny|prehled|prehlad|vypis|export\w*|trid[ay]|tried[ay]|rocnik|skupina"
    r"|skolni|skolsky|zakladni|zakladna|zs|celkem|celkom|spolu|pocet|soucet|sucet|vytisteno|tisk"
    r"|vytiskla?|vytlacene|vytvoreno|vytvorene|vygenerovan\w+|zpracovan\w+|spracovan\w+|datum|dne"
    r"|podpis|poznamk[ay]|bakalari|edookit|edupage|online|stranka|chlapci|divky|devcata|dievcata"
    r"|holky|kluci|zaci|zaku|ziaci|ziakov|deti|prvnaci|prvaci|pupils|students|children|boys|girls"
    r"|class|school|total|subtotal|count|printed|generated|created|report|roster|notes?|source"
)
# These are surnames too.
_REMARKS_OR_NAMES = {"skola", "strana", "list", "page", "rok", "stav", "grade", "group", "sum"}


def tokens(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def is_about_adults(text: str) -> bool:
    return bool(_ADULT.search(plain(text)))


def heads_adults(text: str) -> bool:
    return bool(_ADULTS_HEADING.fullmatch(plain(text)))


def is_remark(text: str) -> bool:
    """Whether a cell is a title, a footer or a teacher, where a pupil could stand."""
    words = tokens(text)
    label, colon, _ = text.partition(":")
    if text.startswith(("# ", "//", "sep=")) or (colon and not has_given_name(label)):
        return True
    opening = " ".join(words[:2])
    if _DEGREE.search(opening):
        return True
    if has_given_name(" ".join(text.split()[:3])) and words:
        # A note may follow a pupil's name, and Matka and Rodic may be surnames.
        is_label = len(words) > 2 and _ADULT.search(opening) and not has_given_name(words[0])
        return bool(is_label or _REMARKS.fullmatch(words[0]))
    # "Strana 2" is a footer, and "Strana Kiki" a pupil.
    is_plain_name = all(word.isalpha() and not word.islower() for word in text.split())
    return any(
        _REMARKS.fullmatch(word)
        or _ADULT.match(word)
        or (word in _REMARKS_OR_NAMES and not is_plain_name)
        for word in words[:6]
    )
