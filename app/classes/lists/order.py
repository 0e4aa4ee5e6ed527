"""Which words of an entry are the first name, judged over the whole list."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from app.classes.lists.evidence import (
    SURE,
    is_initial,
    is_patronymic,
    is_vietnamese_family,
    likeness,
    plain,
    words_of,
)
from app.classes.lists.shortening import Pupil
from app.classes.lists.table import Entries, Entry
from app.rooms.refusals import Reason, require

_MOST_WORDS = 6
# A lean that both words vouch for. One alone may mislead: Tomáš is a surname too.
_BEYOND_DOUBT = 2 * SURE
# Leaves room for some of a surname.
_LONGEST_GIVEN = 20
# Five names fall into alphabetical order by chance once in 120 times.
_FEWEST_SORTED = 5
# They say "girl" and "boy", and nobody is called by them.
_VIETNAMESE_MIDDLE = {"thi", "van"}
# What she adds to tell namesakes apart.
_TAG = regex.compile(r"(?<=\S) (\d{1,2}|ml\.|st\.|jr\.)\.?$", regex.IGNORECASE)
# A row that was split in the wrong place, or a formula that failed.
_NO_NAME = regex.compile(r";|#(?:N/A|\p{Lu}+[!?_/])")
_LETTERS = regex.compile(r"[\p{L}\p{M}'’.-]+")


def pupils(entries: Entries) -> list[Pupil]:
    for entry in entries.each:
        text = f"{entry.name} {entry.surname or ''}"
        is_one = len(words_of(entry.name)) <= _MOST_WORDS and not _NO_NAME.search(text)
        require(is_one, Reason.LIST_NOT_A_NAME, str(entry.row))
    if entries.each[0].surname is not None:
        return _from_two_columns(entries)
    wholes = [_words(entry.name) for entry in entries.each]
    halves = [_halves(entry.name) for entry in entries.each]
    order = _order(wholes, entries.told)
    # A comma follows the surname, unless the whole list shows otherwise.
    leans = [_lean([before[0], after[0]]) for before, after in filter(None, halves)]
    at_a_comma = 1 if sum(leans) > SURE else -1
    are_first_names = sum(len(words) == 1 for words in wholes) * 2 >= len(wholes) - 1
    return [
        _from_halves(entry, *pair, at_a_comma)
        if pair
        else _from_whole(entry, order, are_first_names, is_uniform=entries.is_uniform)
        for entry, pair in zip(entries.each, halves, strict=True)
    ]


def _halves(name: str) -> tuple[list[str], list[str]] | None:
    before, _, after = map(_words, name.partition(","))
    return (before, after) if before and after else None


def _from_halves(entry: Entry, before: list[str], after: list[str], order: int) -> Pupil:
    lean = _lean([before[0], after[0]])
    is_given_first = (lean if abs(lean) >= _BEYOND_DOUBT else order) > 0
    given, surname = (before, after) if is_given_first else (after, before)
    return _pupil(entry.row, given, surname, _tag(entry.name))


def _from_two_columns(entries: Entries) -> list[Pupil]:
    """The headers may be the wrong way round, and so may one row."""
    pairs = [(_words(each.name), _words(each.surname or "")) for each in entries.each]
    leans = [_lean([*given[:1], *surname[:1]]) for given, surname in pairs]
    are_swapped = sum(leans) <= (-2 * SURE if entries.told else -1)
    found = []
    for entry, (given, surname), lean in zip(entries.each, pairs, leans, strict=True):
        tag = _tag(entry.surname or "") or _tag(entry.name)
        if lean == -_BEYOND_DOUBT or (are_swapped and lean < _BEYOND_DOUBT):
            given, surname = surname, given
        if not surname or (not given and any(likeness(word) > 0 for word in surname[1:])):
            whole = Entry(entry.row, " ".join([*given, *surname, tag]).strip())
            found.append(
                _from_whole(whole, 1 if given else -1, are_first_names=True, is_uniform=True)
            )
        else:
            # Some systems repeat the surname in the column of names.
            given = [word for word in given if word not in surname] or given
            found.append(_pupil(entry.row, given, surname, tag))
    return found


def _from_whole(entry: Entry, order: int, are_first_names: bool, *, is_uniform: bool) -> Pupil:
    words, tag = _words(entry.name), _tag(entry.name)
    if len(words) < 2 or (are_first_names and all(likeness(word) == SURE for word in words)):
        is_surname = any(likeness(word) == -SURE and not is_initial(word) for word in words)
        require(not is_surname, Reason.LIST_NO_FIRST_NAME, str(entry.row))
        return _pupil(entry.row, words, [], tag)
    order = _order_of_one(words, order, is_uniform)
    require(order, Reason.LIST_WHICH_ORDER, " ".join(words))
    count = _count_given(words, order)
    given, surname = (
        (words[:count], words[count:]) if order > 0 else (words[-count:], words[:-count])
    )
    if not _is_vietnamese(words):
        require(likeness(given[0]) > -SURE, Reason.LIST_NO_FIRST_NAME, str(entry.row))
        # Two pupils on one line: one of them would go missing.
        is_one = -SURE not in map(likeness, given) and SURE not in map(likeness, surname[1:])
        require(is_one, Reason.LIST_NOT_A_NAME, str(entry.row))
    return _pupil(entry.row, given, surname, tag)


def _order_of_one(words: Sequence[str], of_the_list: int, is_uniform: bool) -> int:
    """0 if it cannot be told."""
    lean = _lean(words)
    if abs(lean) == _BEYOND_DOUBT or (lean and _is_vietnamese(words)):
        return lean
    if not of_the_list:
        return lean if abs(lean) > 1 else 0
    is_contrary = lean * of_the_list <= -SURE
    return 0 if is_contrary and not is_uniform else of_the_list


def _count_given(words: Sequence[str], order: int) -> int:
    """A middle word that we do not know goes with the surname, which is not kept."""
    if _is_vietnamese(words):
        return len(words) - 1
    inward = words[1:-1] if order > 0 else words[-2:0:-1]
    count = 1 + next((at for at, word in enumerate(inward) if likeness(word) <= 0), len(inward))
    # In "Novák Jan Kiki" the first name starts at Jan.
    known = [at for at, word in enumerate(words) if at and likeness(word) == SURE]
    return max(count, len(words) - known[0]) if order < 0 and known else count


def _order(wholes: Sequence[list[str]], told: int) -> int:
    """1 if first names come first, -1 if last, and 0 if each entry must speak for itself."""
    # A Vietnamese name often keeps its own order in any list.
    voters = [words for words in wholes if len(words) > 1 and not _is_vietnamese(words)]
    leans = [_lean(words) for words in voters]
    first, last = sum(lean >= SURE for lean in leans), sum(lean <= -SURE for lean in leans)
    # "Jméno a příjmení" often stands above a list that goes by surname.
    if max(first, last) >= max(4 * min(first, last), 1) and (
        not told or abs(sum(leans)) > SURE + 1
    ):
        return 1 if first > last else -1
    if first and last and not told:
        return 0
    if told:
        return told
    by_first, by_last = (_is_sorted([words[at] for words in voters]) for at in (0, -1))
    if by_first != by_last and not any(leans):
        return -1 if by_first else 1
    return 0 if abs(sum(leans)) < 2 else 1 if sum(leans) > 0 else -1


def _lean(words: Sequence[str]) -> int:
    """Positive if the first word is more like a first name than the last."""
    if len(words) < 2:
        return 0
    return likeness(words[0]) - likeness(words[-1])


def _is_sorted(words: Sequence[str]) -> bool:
    """Schools sort by surname. Only initials are compared, with Czech "ch" after "h"."""
    initials = ["hz" if word.startswith("ch") else word[:1] for word in map(plain, words)]
    return len(set(initials)) >= _FEWEST_SORTED and all(a <= b for a, b in pairwise(initials))


def _is_vietnamese(words: Sequence[str]) -> bool:
    return is_vietnamese_family(words[0]) or is_vietnamese_family(words[-1])


def _words(text: str) -> list[str]:
    words = [_capitalised(word) for word in words_of(_TAG.sub("", text))]
    for at, word in enumerate(words):
        if at and is_patronymic(word):
            rest = [*words[:at], *words[at + 1 :]]
            # Petrovič may be a surname, unless there is another.
            if len(rest) > 1 and any(likeness(other) <= 0 for other in rest):
                return rest
    return words


def _capitalised(word: str) -> str:
    has_one_case = word.isupper() or word.islower()
    return word.title() if has_one_case and _LETTERS.fullmatch(word) else word


def _tag(text: str) -> str:
    found = _TAG.search(text)
    return found[1] if found else ""


def _pupil(row: int, given: list[str], surname: list[str], tag: str) -> Pupil:
    require(given and not given[0].endswith("ová"), Reason.LIST_NO_FIRST_NAME, str(row))
    given = [given[0], *(word for word in given[1:] if not is_patronymic(word))]
    if any(map(is_vietnamese_family, surname)):
        given = [word for word in given[:-1] if plain(word) not in _VIETNAMESE_MIDDLE] + given[-1:]
    while len(given) > 1 and len(" ".join(given)) > _LONGEST_GIVEN:
        given = given[:-1]
    return Pupil(row, " ".join(given), " ".join([*surname, tag]).strip())
