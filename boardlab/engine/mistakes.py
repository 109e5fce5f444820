"""Mistakes in a user's rule that Python would let pass, or would report without their cause."""

import random
import re
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

_MOST_LOOKALIKES = 20
#: By text key: the names by which Python's own errors mention a throw, or dice not yet rolled.
_MISUSED = {
    "throw_used": r"\bThrow\b",
    "not_rolled_used": r"\b(Chance|Dice|DealtHands|Distribution)\b(?!\.)",
}


class Confusion(BadInput):
    """A throw was taken for its total, or a die for what it shows."""


@dataclass
class _Watch:
    #: The most lookalikes of anything that was hashed since the last `check_keys`.
    count: int = 0
    #: The place of the lookalike whose hash everything takes now, if any.
    place: int | None = None


_WATCH: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def checking_rule() -> Iterator[None]:
    """Run a user's rule in this block. It may not draw from Python's or numpy's generator."""
    before, token = _generators(), _WATCH.set(_Watch())
    try:
        yield
    except BadInput:
        if _generators() == before:
            raise
    except Exception as error:
        explain(error)
        raise
    finally:
        _WATCH.reset(token)
    if _generators() != before:
        raise BadInput(Phrase("chance.random_module"))


def is_checking_rule() -> bool:
    return _WATCH.get() is not None


def explain(error: Exception) -> None:
    """Raise a clearer error if this one comes from using a throw or a die as a number."""
    if isinstance(error, TypeError | AttributeError | KeyError):
        for key, names in _MISUSED.items():
            if re.search(names, str(error)):
                raise Confusion(Phrase(f"chance.{key}", error=repr(error))) from error


def hash_for_checking(own: int, lookalikes: Callable[[], Sequence[Hashable]]) -> int:
    """Return an object's `own` hash or, during `check_keys`, that of what it may be taken for."""
    if (watch := _WATCH.get()) is None:
        return own
    others = lookalikes()
    watch.count = max(watch.count, len(others))
    return own if watch.place is None else hash(others[watch.place % len(others)])


def has_keys_to_check() -> bool:
    return (watch := _WATCH.get()) is not None and watch.count > 0


def check_keys(run: Callable[[], object]) -> None:
    """Raise `Confusion` if the rule in `run` looks a throw or a die up among numbers.

    `throw in {7, 11}` compares nothing when the hashes differ, and is silently false. So a rule
    that has hashed a throw is run again with each throw hashed as its total. The set then compares
    the two, and the comparison raises.
    """
    if (watch := _WATCH.get()) is None:
        return
    try:
        for place in range(min(watch.count, _MOST_LOOKALIKES)):
            watch.place = place
            try:
                run()
            except Confusion:
                raise
            except Exception:
                continue  # A right rule may miss its own keys while their hashes are changed.
    finally:
        watch.count, watch.place = 0, None


def _generators() -> tuple[Any, ...]:
    numpy = sys.modules.get("numpy.random")
    drawn = numpy.get_state() if numpy else None
    return random.getstate(), drawn and (drawn[1].tobytes(), drawn[2])
