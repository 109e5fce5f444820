"""What a table's headings and labels stand for. `data/text/*/pooling.toml` lists the words."""

import re
import zlib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from boardlab._base.names import without_accents
from boardlab._base.text import LANGUAGES, Language
from boardlab.lesson.activity import Activity

#: The fields that can say whose a row is, the least personal first.
NAMING = ("nickname", "team", "pair", "group", "name", "person")
CLASS_NAME = re.compile(
    r"(?:(?:class|year|grade|form) ?)?[0-9]{1,2}"
    r"(?:[./ -]{0,2}[a-z]|[./][a-z]{2,3}|\.? ?(?=osztaly))(?: ?osztaly)?"
    r"|(?:class|year|grade|form|period) ?[0-9]{1,2}|[ivx]{1,4}[./] ?[a-z]"
)
_WORD = re.compile(r"[^\W\d_]{2,}")


def folded(text: str) -> str:
    """Returns the text without case, accents and spare spaces."""
    return " ".join(without_accents(text[:300]).split())


def field(heading: str) -> str | None:
    """Returns the field that a heading names in so many words."""
    if not heading or len(heading) > 40 or heading.isdigit():
        return None
    return _known("headings").get(folded(heading.partition("(")[0]).strip(":%*? "))


def mentioned(heading: str, section: str = "mentions") -> str | None:
    """Returns the field that a form's question asks for, as in "What is your team's name?"."""
    words = folded(heading)
    patterns = _known(section).items()
    return next((one for start, one in patterns if re.search(rf"(?:\b|(?=%)){start}", words)), None)


def outcome(heading: str, lesson: Activity) -> int | None:
    """Returns the outcome that a heading such as "7", "Doubles:" or "count_7" stands for."""
    if stored := re.fullmatch(r"count[ _](-?[0-9]{1,10})", folded(heading)):
        return int(stored[1])
    # pandas and R write a column of whole numbers that has a gap as 7.0.
    names, heading = _outcome_names(lesson), re.sub(r"^(-?[0-9]+)[.,]0+$", r"\1", heading)
    return names.get(folded(heading), names.get(_stem(heading)))


def is_count(heading: str) -> bool:
    """Returns whether a heading says only "frequency" or "how many times", or nothing."""
    return not _stem(heading)


def summary_share(label: str) -> float:
    """Returns the share of a label's words that are such as "total" and "average"."""
    kinds = [
        _known("summaries").get(one) for one in re.findall(r"[^\W\d_]{2,}|[σ∑ø%]", folded(label))
    ]
    return kinds.count("word") / (len(kinds) - kinds.count("filler") or 1)


def may_be_real(name: str, heading: str | None) -> bool:
    """Returns whether a name under this field may be a person's. "Pair 3" is nobody's."""
    words = [word for word in _WORD.findall(name) if field(word) not in NAMING]
    most = {"nickname": len(words), "team": 1, "group": 1}.get(heading or "", 0)
    return len(words) > most or bool(re.search(r"\S@\S+\.\w", name))


def initials(name: str) -> str:
    """Returns initials, with digits that keep namesakes apart and are the same the next time."""
    letters = [word[0].upper() + "." for word in _WORD.findall(name.partition("@")[0])[:4]]
    return " ".join([*letters, digest(name, 2 if letters[1:] else 4)])


def digest(text: str, digits: int) -> str:
    return str(zlib.crc32(folded(text).encode()) % 10**digits).zfill(digits)


def _stem(heading: str) -> Sequence[str]:
    """Returns the words without plurals, "how many", and a grid's question before "["."""
    name = re.sub(r"\bno[nt]\b-?", "no ", folded(heading).rpartition("[")[2])
    words = re.findall(r"\w+|[-%+<>≤≥/]", name)
    return tuple(word.rstrip("sk") for word in words if word not in _known("counts"))


@cache
def _known(section: str) -> Mapping[str, str]:
    """Returns what each word of a section stands for, in every language."""
    sections = [Language(lang).section(f"pooling.{section}") for lang in LANGUAGES]
    return {
        folded(word): meaning
        for meaning in sections[0]
        for words in sections
        for word in words[meaning].split(",")
    }


@lru_cache(maxsize=100)
def _outcome_names(lesson: Activity) -> Mapping[Sequence[str], int]:
    """Returns the outcomes by their labels, and by those stems that fit only one."""
    spellings = [lesson.names or map(str, lesson.outcomes), *map(lesson.labels, LANGUAGES)]
    pairs = [pair for names in spellings for pair in zip(names, lesson.outcomes, strict=False)]
    stems: dict[Sequence[str], set[int]] = {}
    for name, one in pairs:
        stems.setdefault(_stem(name), set()).add(one)
    loose = {stem: min(fits) for stem, fits in stems.items() if stem and len(fits) == 1}
    return loose | {folded(name): one for name, one in pairs}
