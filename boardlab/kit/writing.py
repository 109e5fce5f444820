"""Any state, option or outcome as a text that is the same in every process."""

import dataclasses
from collections.abc import Mapping, Set
from enum import Enum
from numbers import Integral, Real
from typing import Any


def written(value: Any) -> str:
    """Unlike `repr`, it shows every field, sorts sets, and names no address or numpy type."""
    if value is None or type(value) in (bool, int, str):
        return repr(value)
    if type(value) is tuple:
        return "(" + ", ".join(map(written, value)) + ")"
    if isinstance(value, Enum):
        return str(value.name)
    if isinstance(value, str):
        return repr(str(value))
    if isinstance(value, Integral | Real):
        return str(value)
    if isinstance(value, Set):
        return "{" + ", ".join(sorted(map(written, value))) + "}"
    if named := fields(value):
        return "(" + ", ".join(f"{name}={written(part)}" for name, part in named.items()) + ")"
    if isinstance(value, tuple | list):
        return "(" + ", ".join(map(written, value)) + ")"
    return str(getattr(value, "__name__", None) or value)


def fields(value: Any) -> dict[str, Any]:
    """The parts of a value by their names, if they have names."""
    if isinstance(value, Mapping):
        return {label(name): part for name, part in value.items()}
    if callable(value) or isinstance(value, Enum | Real):
        return {}
    if dataclasses.is_dataclass(value):
        names: Any = [field.name for field in dataclasses.fields(value)]
    else:
        kinds = "_fields", "__struct_fields__", "__dict__", "__slots__"
        names = next((getattr(value, kind) for kind in kinds if hasattr(value, kind)), ())
    return {name: getattr(value, name) for name in names if hasattr(value, name)}


def label(value: Any) -> str:
    """As on a button: a text stands without quotes."""
    return str(value) if isinstance(value, str) and not isinstance(value, Enum) else written(value)
