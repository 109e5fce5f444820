"""The words that a question allows around its answer. `data/text/*/answers.toml` lists them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from boardlab._base.errors import BadInput
from boardlab._base.text import LANGUAGES, Language, Phrase

_WORDS = r"[^\W\d_]+|[$£€]"


def sign_of(words: Iterable[str], unit: str, ask: str, is_chance: bool = False) -> int:
    """Returns -1 if the words make a profit of a loss or the reverse, and else 1.

    Raises for a word that is not the unit, and may therefore change what the number means.
    """
    asked = re.split(r"[.?!] ", _fold(ask).replace("*", ""))[-1]
    allowed = _allowed(unit, asked, is_chance)
    meant: set[str] = set()
    for word in words:
        meanings = _meanings(word)
        if rate := re.fullmatch("(?:per |/ ?)(.+)", _fold(word)):
            # "Ft per ticket" answers a question about one ticket, and none about a hundred.
            one = rf"(?:\b(?:an?|one|each|per|egy\w*) (?:\w+ )?|/){rate[1]}|{rate[1]}\w?nkent"
            meanings = {"filler"} if re.search(one, f"{_fold(unit)} {asked}") else set()
        if not meanings & allowed:
            key = "bound" if meanings & {"above", "below"} else "word_unit" if unit else "word"
            raise BadInput(Phrase(f"answers.read.{key}", word=word.lstrip("-"), unit=unit))
        meant |= meanings & {"gain", "loss"}
    if len(meant) > 1:
        raise BadInput(Phrase("answers.read.unreadable"))
    topic = _all_meanings(f"{unit} {asked}")
    opposite = "gain" if "loss" in topic and "gain" not in topic else "loss"
    return -1 if opposite in meant else 1


@lru_cache(maxsize=1024)
def _allowed(unit: str, asked: str, is_chance: bool) -> frozenset[str]:
    allowed = {"filler"} | _all_meanings(unit)
    if re.search(_listed("asks.above"), asked):
        allowed.add("above")
    if is_chance:
        return frozenset(allowed)
    # A price or a payout is no answer to a question about a profit.
    if "gain" not in (topic := _all_meanings(asked)) or "amount" in topic:
        allowed.add("amount")
    if not unit:
        _, *after = re.split(_listed("asks.how_many"), asked)
        words = re.findall(_WORDS, after[0])[:4] if after else []
        # The unit of "how many equally likely ways" is the first noun that is listed.
        nouns = [_meanings(word) for word in words if _kinds(_meanings(word))]
        allowed |= nouns[0] if nouns else _all_meanings(" ".join(words[:1]))
        allowed |= {"=alatt"} if "alatt" in words else set()
        if not nouns:
            known = {meaning for meanings in _vocabulary().values() for meaning in meanings}
            allowed |= {one for one in known if one.startswith("things.")}
            allowed |= {one for one in _all_meanings(asked) if one.startswith("money.")}
    kinds = _kinds(allowed)
    if "money" in kinds or (not unit and "time" not in kinds):
        allowed |= {"gain", "loss"}
    return frozenset(allowed if kinds & {"money", "time"} else allowed | {"times"})


def _kinds(meanings: Iterable[str]) -> set[str]:
    return {meaning.partition(".")[0] for meaning in meanings if "." in meaning}


def _all_meanings(text: str) -> set[str]:
    return {meaning for word in re.findall(_WORDS, text) for meaning in _meanings(word)}


def _meanings(word: str) -> set[str]:
    """Returns the entries of the vocabulary that a word belongs to, and "=" with each stem."""
    word = _fold(word)
    endings = _listed("grammar.endings").split("|")
    if word.startswith("-") and word[1:] in endings:
        return {"filler"}
    word = word.lstrip("-")
    stems = {word.removesuffix(end) for end in endings if len(word) - len(end) > 1} | {word}
    listed = {meaning for stem in stems for meaning in _vocabulary().get(stem, ())}
    # Nouns take endings. Other words must be listed as they stand.
    nouns = {meaning for meaning in listed if "." in meaning or meaning in ("gain", "loss")}
    return {f"={stem}" for stem in stems} | nouns | _vocabulary().get(word, set())


@cache
def _vocabulary() -> dict[str, set[str]]:
    """Returns the meanings of each listed word. Both languages are understood on any page."""
    found: dict[str, set[str]] = {}
    for lang in LANGUAGES:
        for meaning, words in Language(lang).section("answers.words").items():
            for word in _fold(words).split():
                found.setdefault(word, set()).add(meaning)
    return found


@cache
def _listed(key: str) -> str:
    return "|".join(_fold(Language(lang)(f"answers.{key}")) for lang in LANGUAGES)


def _fold(text: str) -> str:
    """Returns lower case with no accents, which pupils often leave out."""
    letters = unicodedata.normalize("NFD", text.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
