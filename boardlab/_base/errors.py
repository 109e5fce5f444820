"""The errors that bad input and illegal moves raise, and the checks that most callers need."""

import difflib
from collections.abc import Collection
from numbers import Integral

from boardlab._base.text import LANGUAGES, Language, Phrase


class BoardlabError(Exception):
    """Base of every error that bad input or an illegal move raises."""

    def __init__(self, message: str | Phrase) -> None:
        super().__init__(message)
        self.message = message


class BadInput(BoardlabError, ValueError):
    """An argument or a file that cannot be used."""


class IllegalMove(BoardlabError):
    """A move that a rule forbids. The game is as it was."""

    @property
    def rule(self) -> str:
        """The rule's short name, such as "build_evenly"."""
        return self.message.key.rpartition(".")[2] if isinstance(self.message, Phrase) else ""


class BotError(BoardlabError):
    """A bot raised an error, made an illegal move, or would not end its turn."""


def whole_number(value: object, what: str | Phrase, least: int, most: int) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    raise BadInput(
        Phrase(
            "engine.input.whole_number", what=what, least=least, most=most, got=brief_repr(value)
        )
    )


def flag(value: object, what: str) -> bool:
    """A text such as "no" would count as true, so only what equals True or False passes."""
    if value not in (True, False):
        raise BadInput(f"{what} must be True or False; got {brief_repr(value)}.")
    return bool(value)


def one_of(value: object, what: str | Phrase, known: Collection[str]) -> str:
    if isinstance(value, str) and value in known:
        return value
    raise BadInput(
        Phrase(
            "engine.input.one_of",
            what=what,
            known=list(known),
            got=brief_repr(value),
            hint=suggestion(str(value), known),
        )
    )


def suggestion(word: str, known: Collection[str]) -> str | Phrase:
    """ "Did you mean …?" for the known name nearest to a misspelt one, or nothing."""
    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word[:100].casefold(), by_folded, n=1)
    return Phrase("engine.input.did_you_mean", name=by_folded[near[0]]) if near else ""


def language(code: str) -> Language:
    return Language(one_of(code, "lang", LANGUAGES))


def brief_repr(value: object) -> str:
    text = "a huge number" if isinstance(value, int) and abs(value) > 10**60 else repr(value)
    return text if len(text) <= 60 else text[:59] + "…"
