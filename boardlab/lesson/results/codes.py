"""Short codes that survive a chat, and being copied from a blackboard.

A code is a prefix, a version digit and Crockford's base 32 in groups of five. The last four
characters are the rest modulo a prime, which catches every wrong character and every swap of two.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, TypeVar

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

T = TypeVar("T")

VERSION = 1
MAX_CODE_LENGTH = 8_000
SETUP_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789-_.,=+:/"

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_VALUES = {letter: value for value, letter in enumerate(_ALPHABET)} | {"O": 0, "I": 1, "L": 1}
_PRIME = 1_048_573
_CHECK_LENGTH = 4
_GROUP = 5
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
#: What e-mail and chats put into a code: a quotation's marks, a soft line break, an escape.
_ADDED = re.compile(r"(?m)^[ \t]*+(?:[>|][ \t]*)++|=$|\\{1,4}(?=-)|<wbr ?/?>")
_WORD = re.compile(r"[-\s]{0,24}([0-9A-Za-z]+)")
#: From the version on: what tells a damaged code from a word such as "brilliant".
_CODE_LIKE = re.compile(r"(?a)\w.{0,2}?\s*\w{5}-\w|1 ?-|1\w{5}|1 \w{5}\b")


class BitWriter:
    """Packs values into bits, small numbers into few."""

    def __init__(self) -> None:
        self.bits = ""

    def fixed(self, value: int, width: int) -> None:
        self.bits += f"{value:0{width}b}"

    def natural(self, value: int) -> None:
        """Elias's gamma code of value + 1: as many zeros as digits follow the leading one."""
        self.fixed(value + 1, 2 * (value + 1).bit_length() - 1)

    def signed(self, value: int) -> None:
        self.natural(2 * value if value >= 0 else -2 * value - 1)

    def text(self, value: str) -> None:
        content = value.encode()
        self.natural(len(content))
        for byte in content:
            self.fixed(byte, 8)

    def setup(self, value: str) -> None:
        self.natural(len(value))
        for letter in value:
            self.fixed(SETUP_LETTERS.index(letter), 6)

    def code(self, prefix: str) -> str:
        bits = self.bits + "0" * (-len(self.bits) % 5)
        values = [int(bits[at : at + 5], 2) for at in range(0, len(bits), 5)]
        letters = "".join(_ALPHABET[value] for value in values + _check(prefix, values))
        groups = [letters[at : at + _GROUP] for at in range(0, len(letters), _GROUP)]
        return "-".join([f"{prefix}{VERSION}", *groups])


class BitReader:
    """Takes out what a `BitWriter` put in. Raises ValueError on bits that no writer made."""

    def __init__(self, values: list[int]) -> None:
        self._bits = "".join(f"{value:05b}" for value in values)
        self._at = 0

    def fixed(self, width: int) -> int:
        start, self._at = self._at, self._at + width
        if self._at > len(self._bits):
            raise ValueError("cut off")
        return int(self._bits[start : self._at], 2)

    def natural(self) -> int:
        zeros = self._bits.index("1", self._at, self._at + 64) - self._at
        return self.fixed(2 * zeros + 1) - 1

    def signed(self) -> int:
        half, negative = divmod(self.natural(), 2)
        return -half - 1 if negative else half

    def text(self) -> str:
        return bytes(self.fixed(8) for _ in range(self.natural())).decode()

    def setup(self) -> str:
        places = [self.fixed(6) for _ in range(self.natural())]
        if max(places, default=0) >= len(SETUP_LETTERS):
            raise ValueError("not a letter")
        return "".join(SETUP_LETTERS[place] for place in places)

    def end(self) -> None:
        padding = self._bits[self._at :]
        if len(padding) >= 5 or "1" in padding:
            raise ValueError("too long")


class Damaged(NamedTuple):
    """A code that cannot be used. `reader` has its bits, of which the first may still be right."""

    beginning: str
    cause: Phrase
    reader: BitReader


def scan(
    text: str, prefix: str, unpack: Callable[[BitReader], T]
) -> Iterator[tuple[int, T | Damaged]]:
    """Each code in a text, with its line."""
    text = _ADDED.sub("", _DASHES.sub("-", _INVISIBLE.sub("", text.replace("\u00a0", " "))))
    flags = re.IGNORECASE | re.ASCII
    # The second half finds a code whose prefix is lost or mistyped.
    start = re.compile(
        rf"{prefix}([0-9il])"
        rf"|(?<![0-9a-z])(?!..{prefix}1-)(?:[0-9a-z]{{5}}-){{4}}(?=[a-z-]{{0,30}}[0-9])",
        flags,
    )
    # What is left of a damaged code, over stray signs and line breaks, up to any next code.
    gap = rf"(?:[^-\w\s,;]|[^-\w]{{1,3}}(?!\w{{3}}-))(?!\w*{prefix}[0-9il])"
    rest = re.compile(rf"(?:(?!{prefix}1-\w{{5}}-)[-\w])*+(?:{gap}\w{{0,5}}(?:-\w+)++)*+", flags)
    line, counted, end = 1, 0, 0
    while found := start.search(text, end):
        line += text.count("\n", counted, found.start())
        counted, end = found.start(), found.end()
        version = _VALUES[found[1].upper()] if found[1] else None
        values: list[int] = []
        if version == VERSION and (read := _read(text, end, prefix, unpack, values)):
            value, end = read
            yield line, value
            continue
        if version is None or _CODE_LIKE.match(text, end - 1):
            beginning = re.split(r"[^-\w]", text[counted : counted + 15])[0].rstrip("-") + "…"
            cause = "newer" if version and version > VERSION else "mistyped"
            phrase = Phrase(f"pooling.code.{cause}", version=version)
            yield line, Damaged(beginning, phrase, BitReader(values))
        if tail := rest.match(text, end):
            end = tail.end()


def read_one(text: object, prefix: str, unpack: Callable[[BitReader], T], missing: Phrase) -> T:
    if isinstance(text, str) and re.search(f"{prefix}[0-9IL]", text.upper()):
        for _, value in scan(text[: 2 * MAX_CODE_LENGTH], prefix, unpack):
            if isinstance(value, Damaged):
                raise BadInput(value.cause)
            return value
    raise BadInput(missing)


def _read(
    text: str, at: int, prefix: str, unpack: Callable[[BitReader], T], values: list[int]
) -> tuple[T, int] | None:
    """Add word after word to `values` until the checksum fits: a chat may wrap a code anywhere."""
    remainder = _seed(prefix)
    # A code may hold its own prefix by chance, but hardly three times.
    prefixes = re.compile(f"(?i){prefix}1").finditer(text, at, at + MAX_CODE_LENGTH)
    stop = next((found.end() for found in islice(prefixes, 3, None)), at + MAX_CODE_LENGTH)
    next_code = re.compile(rf"\s.*{prefix}[1IL]", re.DOTALL)
    while word := _WORD.match(text, at, stop):
        if next_code.search(word[0].upper()):
            break
        at = word.end()
        for place, letter in enumerate(word[1].upper(), word.start(1) + 1):
            if letter not in _VALUES:
                return None
            values.append(_VALUES[letter])
            remainder = (32 * remainder + values[-1]) % _PRIME
            # A copied chat may run on into the next code, name or time, with nothing in between.
            if remainder == 0:
                reader = BitReader(values[:-_CHECK_LENGTH])
                with suppress(ValueError):
                    value = unpack(reader)
                    reader.end()
                    return value, place
    return None


def _seed(prefix: str) -> int:
    return int.from_bytes(f"{prefix}{VERSION}".encode()) % _PRIME


def _check(prefix: str, values: list[int]) -> list[int]:
    """The characters that make the whole code a multiple of the prime."""
    remainder = _seed(prefix)
    for value in [*values, *[0] * _CHECK_LENGTH]:
        remainder = (32 * remainder + value) % _PRIME
    check = -remainder % _PRIME
    return [check >> 5 * place & 31 for place in reversed(range(_CHECK_LENGTH))]
