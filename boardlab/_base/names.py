"""The names of players, pupils, teachers and classes: reading, comparing and sorting them."""

import re
import unicodedata
from functools import lru_cache

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

MAX_LETTERS = 30

#: Letters, marks and symbols that show nothing, such as the Hangul fillers and the blank Braille.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
#: The blocks that hold emoji, with the places for those that are newer than Python's tables.
_PICTURE = "[\xa9\xae\u203c\u2049\u2100-\u27ff\u2900-\u2bff\u3030\u303d\U0001f000-\U0001faff]"
#: Joiners, variation selectors and tags are invisible too, but an emoji falls apart without them.
_EMOJI = f"{_PICTURE}(?:[\ufe0f\U000e0020-\U000e007f]|\u200d(?={_PICTURE}))*|[0-9#*]\ufe0f\u20e3"


def is_name(name: object, most: int = MAX_LETTERS) -> bool:
    """Whether a name can be stored and shown. Every name that a release has stored passes."""
    return (
        isinstance(name, str)
        and len(name) <= most
        and bool(name.strip())
        and all(unicodedata.category(letter) not in ("Cc", "Cs") for letter in name)
    )


def read_name(typed: object, most: int = MAX_LETTERS) -> str:
    """Returns a typed name on one line, without invisible characters. Emoji stay whole."""
    text = " ".join(typed[:1000].split()) if isinstance(typed, str) else ""
    visible = _visible(text, kept=_EMOJI)
    name = " ".join(unicodedata.normalize("NFC", visible).split())
    if not is_name(name, most) or all(unicodedata.category(one)[0] in "MZ" for one in name):
        raise BadInput(Phrase("base.name", most=most))
    return name


def same_name(one: str, other: str) -> bool:
    """Whether two names differ only in case, or in letters that look alike. Accents count."""
    return any(a == b for a, b in zip(_skeletons(one), _skeletons(other), strict=True))


def without_accents(name: str) -> str:
    """Returns the name in lower case and without accents, as it may be typed in a hurry."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))


@lru_cache(maxsize=10_000)
def alphabetical(name: str) -> tuple[str, str]:
    """Returns a key by which Ádám comes before Béla, and 9.b before 10.a."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), without_accents(name)), name


def _visible(text: str, kept: str) -> str:
    """Returns the text without its invisible characters, but for those in a match of `kept`."""

    def shown(found: re.Match[str]) -> str:
        hidden = unicodedata.category(found[0][0])[0] == "C" or _BLANK.match(found[0])
        return found[1] or ("" if hidden else found[0])

    return re.sub(f"({kept})|.", shown, text)


@lru_cache(maxsize=10_000)
def _skeletons(name: str) -> tuple[str, ...]:
    """The name as typed, in lower case and in upper case, each with look-alikes made equal.

    A letter may have a look-alike in one case only, as the Cyrillic Ve has (Unicode TS 39).
    """
    letters = unicodedata.normalize("NFKD", _visible(name, kept=_PICTURE))
    cases = letters, letters.casefold(), letters.upper()
    return tuple("".join(map(_look_alike, case)) for case in cases)


def _look_alike(letter: str) -> str:
    if letter.isascii():
        return letter.replace("I", "l")
    # Its table takes a tenth of a second to load.
    from confusable_homoglyphs.confusables import confusables_data

    alike = (entry["c"] for entry in confusables_data.get(letter, ()))
    return next((other for other in alike if other.isascii()), letter)
