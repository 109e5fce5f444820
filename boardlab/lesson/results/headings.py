"""What a table's headings stand for, and which of its columns may name a result."""

import re
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from functools import cache

from boardlab._base.sheets import Row
from boardlab._base.text import LANGUAGES, Language
from boardlab.lesson.activity import Activity

#: The fields that can say whose a row is.
NAMING = ("nickname", "team", "name", "person")

_STORED_COUNT = re.compile(r"count[ _](-?[0-9]{1,10})")
_CLASS_NAME = re.compile(
    r"(?:(?:class|year|grade|form) ?)?[0-9]{1,2}"
    r"(?:[./ -]{0,2}[a-z]|[./][a-z]{2,3}|\.? ?(?=osztaly))(?: ?osztaly)?"
    r"|(?:class|year|grade|form|period) ?[0-9]{1,2}|[ivx]{1,4}[./] ?[a-z]"
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_LETTERS = re.compile(r"[^\W\d_]+")
_JOINING = re.compile(r"[&+/;–—]| (?:and|és|meg|-) ")


def folded(text: str) -> str:
    """Without case, accents and spare spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).split())


def field(heading: str) -> str | None:
    """The field that a heading names in so many words."""
    if not heading or len(heading) > 40 or heading.isdigit():
        return None
    return _known("headings").get(folded(heading.partition("(")[0]).strip(":%*? "))


def mentioned(heading: str) -> str | None:
    """The field that a form's question asks for, as in "What is your team's name?"."""
    words = folded(heading[:300])
    patterns = _known("mentions").items()
    return next((field for start, field in patterns if re.search(rf"\b{start}", words)), None)


def stored_outcome(heading: str) -> int | None:
    """Of a heading such as "count_7"."""
    stored = _STORED_COUNT.fullmatch(folded(heading))
    return int(stored[1]) if stored else None


def outcomes(cells: Sequence[str], lesson: Activity) -> dict[int, int]:
    """By column. A loose heading, such as "Doubles:", counts for an outcome that has no other."""
    names = _outcome_names(lesson)
    stems = {_stem(name): outcome for name, outcome in names.items()}
    exact: dict[int, int] = {}
    loose: dict[int, int] = {}
    for at, cell in enumerate(cells):
        if (outcome := names.get(folded(cell), stored_outcome(cell))) is not None:
            exact[at] = outcome
        elif (outcome := stems.get(_stem(cell))) is not None:
            loose[at] = outcome
    taken = set(exact.values())
    return exact | {at: outcome for at, outcome in loose.items() if outcome not in taken}


def _stem(heading: str) -> tuple[str, ...]:
    """Without plurals, punctuation, words such as "how many", and a grid's question before "["."""
    name = re.sub(r"\bno[nt]\b-?", "no ", folded(heading[:300]).rpartition("[")[2])
    words = re.findall(r"\w+|[-%+<>≤≥/]", name)
    return tuple(word.rstrip("sk") for word in words if word not in _known("counts"))


def summary_words(label: str) -> tuple[int, int]:
    """How many of a label's words are such as "total" and "average", and how many it has."""
    words = re.findall(r"[^\W\d_]{2,}|[σ∑ø%]", folded(label[:80]))
    kinds = [_known("summaries").get(word) for word in words]
    return kinds.count("word"), len(words) - kinds.count("filler")


def naming_column(fields: Sequence[str | None], rows: Sequence[Row]) -> tuple[int, str] | None:
    """The column that tells the rows apart, and its role: "nickname", or "person" for real names.

    A team comes before a name, which is likelier to be real, unless many rows share it.
    """
    first = {name: fields.index(name) for name in NAMING if name in fields}
    if "nickname" in first:
        return first["nickname"], "nickname"
    own = [first[name] for name in ("name", "person") if name in first]
    for at in (at for at, name in enumerate(fields) if name == "team"):
        teams = [folded(row.cell(at)) for row in rows if row.cell(at)]
        classes = 2 * sum(bool(_CLASS_NAME.fullmatch(team)) for team in teams) >= len(teams)
        shared = 2 * len(set(teams)) <= len(teams)
        distinct = len(set(teams)) == len(teams) > 1
        usable = not (classes or shared) if own else (distinct or not classes)
        if usable:
            return at, "nickname"
    if not own:
        return None
    # A form that collects addresses fills in the account's name by itself.
    real = "person" in fields or "email" in fields
    return own[0], "person" if real else "nickname"


def looks_real(name: str, heading: str | None) -> bool:
    """An address; "Kiss, Anna" or "Anna K." under "name"; or two full names under "pair"."""
    if re.search(r"\S@\S+\.\w", name):
        return True
    if heading == "name":
        return any(len(_LETTERS.findall(part)) > 1 for part in _JOINING.split(name))
    parts = _JOINING.split(name.replace(",", ";"))
    return heading == "team" and sum(len(_WORD.findall(part)) > 1 for part in parts) > 1


def may_be_real(name: str, heading: str | None) -> bool:
    """Nothing tells "Anna" from a nickname, nor "Anna & Béla" from a team's name."""
    listed = "," in name or bool(_JOINING.search(name))
    return bool(_WORD.search(name)) and (heading == "name" or (heading == "team" and listed))


def class_names(cells: Sequence[str]) -> list[str]:
    """The different classes that a column names, if it is one of classes."""
    names = {re.sub(r"\W|osztaly", "", folded(cell)): cell for cell in cells if cell}
    of_classes = all(_CLASS_NAME.fullmatch(folded(name)) for name in names.values())
    return [*names.values()] if of_classes else []


def initials(name: str) -> str:
    """With two digits that keep namesakes apart, and are the same in the next export."""
    letters = [word[0].upper() + "." for word in _WORD.findall(name.partition("@")[0])[:4]]
    return " ".join([*letters, f"{zlib.crc32(folded(name).encode()) % 100:02}"])


@cache
def _known(section: str) -> Mapping[str, str]:
    """What each word of a section stands for, in every language, in the order of the texts."""
    sections = [Language(lang).section(f"pooling.{section}") for lang in LANGUAGES]
    return {
        folded(word): meaning
        for meaning in sections[0]
        for words in sections
        for word in words[meaning].split(",")
    }


@cache
def _outcome_names(lesson: Activity) -> Mapping[str, int]:
    spellings = [lesson.names, *(lesson.labels(lang) for lang in LANGUAGES)]
    if not lesson.names:
        spellings.insert(0, tuple(map(str, lesson.outcomes)))
    return {
        folded(name): outcome
        for names in spellings
        for name, outcome in zip(names, lesson.outcomes, strict=False)
    }
