"""A hand-written file's data, read against the type that it should have.

What is only spelt differently, such as `Price = "1 500 Ft"`, is put right. A real mistake is
reported with its place, its cause and the nearest known name.
"""

import re
from functools import cache
from typing import Annotated, Any, NoReturn, TypeAlias

import msgspec
from msgspec import inspect as types

from boardlab._base.errors import BadInput, suggestion, whole_number
from boardlab._base.numbers import parse_number
from boardlab._base.text import Phrase, Translated

#: A keyword or an id, for which letter case does not count.
Word: TypeAlias = Annotated[str, msgspec.Meta(extra={"word": True})]
#: TOML has no None, so a number that may be missing is written so.
NONE = "none"

_RECORDS = (types.StructType, types.DataclassType)
_LISTS = (types.VarTupleType, types.ListType)
_LARGEST = 2**63 - 1
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")

Location: TypeAlias = tuple[str | Phrase, ...]


def numbered(entry: str, first: int) -> msgspec.Meta:
    """For a list whose entries have numbers in the game: "square" or "card", and the first one."""
    return msgspec.Meta(extra={"entry": entry, "first": first})


def validated(data: object, into: type) -> object:
    return _validate(data, _type_info(into), ())


def as_data(record: object) -> dict[str, Any]:
    """What `validated` takes back to this record. Fields that hold their default are left out."""
    kind: type = type(record)
    fields = _type_info(kind).fields
    values = ((field, getattr(record, field.name)) for field in fields)
    return {field.name: _written(value) for field, value in values if value != field.default}


def _written(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_written, value))
    if isinstance(value, str | int):
        return value
    return NONE if value is None else as_data(value)


@cache
def _type_info(kind: type) -> Any:
    return types.type_info(kind)


def _refuse(place: Location, key: str, /, **values: object) -> NoReturn:
    cause = Phrase(f"boards.{key}", **values)
    raise BadInput(Phrase("boards.at", place=place, cause=cause) if place else cause)


def _validate(value: object, kind: types.Type, place: Location) -> object:
    if isinstance(kind, types.Metadata):
        extra = kind.extra or {}
        if isinstance(kind.type, _LISTS):
            return _list(value, kind.type, place, **extra)
        value = _validate(value, kind.type, place)
        return _folded(str(value)) if "word" in extra else value
    if isinstance(kind, types.UnionType):
        if kind.includes_none and isinstance(value, str) and _folded(value) == NONE:
            return None
        return _validate(value, _member(value, kind), place)
    if isinstance(kind, _RECORDS):
        return _record(value, kind, place)
    if isinstance(kind, _LISTS):
        return _list(value, kind, place)
    if isinstance(kind, types.TupleType):
        if not isinstance(value, list) or len(value) != len(kind.item_types):
            _refuse(place, "pair", count=len(kind.item_types))
        return [_validate(*pair, place) for pair in zip(value, kind.item_types, strict=True)]
    if isinstance(kind, types.LiteralType):
        return _choice(value, kind.values, place)
    if isinstance(kind, types.IntType):
        return _number(value, kind, place)
    if isinstance(kind, types.StrType):
        return _text(value, kind, place)
    if isinstance(kind, types.BoolType) and not isinstance(value, bool):
        _refuse(place, "flag", got=_shown(value))
    return value


def _list(
    value: object,
    kind: types.VarTupleType | types.ListType,
    place: Location,
    entry: str = "entry",
    first: int = 1,
) -> list[object]:
    if not isinstance(value, list):
        _refuse(place, "list", got=_shown(value))
    if kind.max_length and not (kind.min_length or 0) <= len(value) <= kind.max_length:
        _refuse(place, "length", got=len(value), least=kind.min_length or 0, most=kind.max_length)
    within = place[:-1] if entry == "square" else place
    return [
        _validate(inner, kind.item_type, (*within, entry_name(entry, number, _name_in(inner))))
        for number, inner in enumerate(value, first)
    ]


def _text(value: object, kind: types.StrType, place: Location) -> str:
    if not isinstance(value, str):
        _refuse(place, "text", got=_shown(value))
    if kind.max_length and not (kind.min_length or 0) <= len(value) <= kind.max_length:
        _refuse(place, "letters", got=len(value), least=kind.min_length or 0, most=kind.max_length)
    if kind.pattern and not re.search(kind.pattern, value):
        _refuse(place, "colour", got=_shown(value))
    if _UNPRINTABLE.search(value):
        _refuse(place, "unprintable", got=_shown(value))
    return value


def _member(value: object, union: types.UnionType) -> types.Type:
    """The type of a union that has the value's shape, or else the first."""
    shapes: dict[type, Any] = {dict: _RECORDS, list: _LISTS, str: types.StrType}
    shapes |= {int: types.IntType, bool: types.BoolType}
    alike = (kind for kind in union.types if isinstance(kind, shapes.get(type(value), ())))
    return next(alike, union.types[0])


def _record(value: object, kind: types.StructType | types.DataclassType, place: Location) -> object:
    fields = {field.encode_name: field for field in kind.fields}
    if not isinstance(value, dict):
        _refuse(place, "table", got=_shown(value), known=list(fields))
    record = {}
    for key, entry in value.items():
        name = key if key in fields else _folded(key)
        if name not in fields:
            hint = suggestion(key, fields)
            _refuse(place, "unknown", key=key[:60], known=list(fields), hint=hint)
        if name in record:
            _refuse(place, "twice", key=name)
        record[name] = _validate(entry, fields[name].type, (*place, name))
    for name, field in fields.items():
        if field.required and name not in record:
            _refuse(place, "missing", key=name)
    return record


def _choice(value: object, known: tuple[Any, ...], place: Location) -> object:
    words = {_folded(str(choice)): choice for choice in known}
    word = _folded(value if isinstance(value, str) else _shown(value))
    if word not in words:
        hint = suggestion(word, words)
        _refuse(place, "choice", got=_shown(value), known=list(words), hint=hint)
    return words[word]


def _number(value: object, kind: types.IntType, place: Location) -> int:
    if isinstance(value, float):
        # TOML reads 2.000 as two, where a Hungarian means two thousand.
        _refuse(place, "decimal", got=_shown(value))
    number = value
    if isinstance(value, str):
        try:
            parsed = parse_number(value, whole=True)
        except BadInput as error:
            raise BadInput(Phrase("boards.at", place=place, cause=error.message)) from error
        if parsed.denominator != 1 or "%" in value:
            _refuse(place, "number", got=_shown(value))
        number = parsed.numerator
    if kind.ge is None and kind.le is None and type(number) is not int:
        _refuse(place, "number", got=_shown(value))
    least, most = (
        -_LARGEST if kind.ge is None else kind.ge,
        _LARGEST if kind.le is None else kind.le,
    )
    return whole_number(number, Phrase("boards.place", place=place), least, most)


def entry_name(entry: str, number: int, name: object = None) -> Phrase:
    """How every message names a "square", a "card" or another "entry" of a list."""
    counted = Phrase(f"boards.{entry}", number=number)
    return Phrase("boards.named", entry=counted, name=name) if name else counted


def _name_in(entry: object) -> str | Translated | None:
    name = entry.get("name", entry.get("id")) if isinstance(entry, dict) else None
    if isinstance(name, dict):
        texts = [text[:40] for text in name.values() if isinstance(text, str)]
        return Translated(texts[0], texts[-1]) if texts else None
    return name[:40] if isinstance(name, str) else None


def _folded(word: str) -> str:
    return word.strip().casefold()


def _shown(value: object) -> str:
    too_much = isinstance(value, dict | list) or (isinstance(value, int) and abs(value) > _LARGEST)
    return "…" if too_much else repr(value)[:60]
