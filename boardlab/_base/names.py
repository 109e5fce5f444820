"""The names of players, pupils, teachers and classes: reading, comparing and sorting them."""

import re
import unicodedata
from functools import lru_cache

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

MAX_LETTERS = 30

#: The blank Braille pattern is a symbol to Unicode, and still shows nothing.
_INVISIBLE = r"[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{NChar}\u2800]"
#: Joiners, variation selectors and tags are invisible too, but an emoji falls apart without them.
_EMOJI = r"(?=\p{Extended_Pictographic}|[0-9#*]\ufe0f\u20e3)\X"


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
    import regex

    text = " ".join(typed[:1000].split()) if isinstance(typed, str) else ""
    visible = regex.sub(f"({_EMOJI})|{_INVISIBLE}", lambda found: found[1] or "", text)
    name = " ".join(unicodedata.normalize("NFC", visible).split())
    if not (is_name(name, most) and regex.search(r"[^\p{M}\s]", name)):
        raise BadInput(Phrase("base.name", most=most))
    return name


def same_name(one: str, other: str) -> bool:
    """Whether two names differ only in case, or in letters that look alike. Accents count."""
    return any(a == b for a, b in zip(_skeletons(one), _skeletons(other), strict=True))


def without_accents(name: str) -> str:
    """Returns the name in lower case and without accents, as it may be typed in a hurry."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))


def alphabetical(name: str) -> tuple[str, str]:
    """Returns a key by which Ádám comes before Béla, and 9.b before 10.a."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), without_accents(name)), name


@lru_cache(maxsize=10_000)
def _skeletons(name: str) -> tuple[str, ...]:
    """The name as typed, in lower case and in upper case, each with look-alikes made equal.

    A letter may have a look-alike in one case only, as the Cyrillic Ve has (Unicode TS 39).
    """
    import regex

    letters = unicodedata.normalize("NFKD", regex.sub(_INVISIBLE, "", name))
    cases = letters, letters.casefold(), letters.upper()
    return tuple("".join(map(_look_alike, case)) for case in cases)


def _look_alike(letter: str) -> str:
    if letter.isascii():
        return letter.replace("I", "l")
    # Its table takes a tenth of a second to load.
    from confusable_homoglyphs.confusables import confusables_data

    alike = (entry["c"] for entry in confusables_data.get(letter, ()))
    return next((other for other in alike if other.isascii()), letter)
