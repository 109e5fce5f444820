"""A digest of a rule's code and of all that it refers to, by which a change in it is noticed.

Comments, layout and the names of variables do not count. Neither does the code of a library.
"""

import dis
import hashlib
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence, Set
from enum import Enum
from functools import lru_cache, partial
from itertools import islice
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from boardlab.engine.chance import Chance
from boardlab.kit.writing import fields

#: Each version of Python compiles a rule to other instructions.
_PYTHON = "python{}.{}".format(*sys.version_info)
_LAYOUT = frozenset({"NOP", "EXTENDED_ARG", "MAKE_CELL", "LOAD_CLOSURE"})
_VARIABLES = frozenset({*dis.haslocal, *dis.hasfree, dis.opmap["LOAD_GLOBAL"]})
_MOST_OUTCOMES = 10_000
#: How the names of Python's own files and of boardlab's begin.
_LIBRARIES = (
    "<frozen",
    f"{Path(os.__file__).parent}{os.sep}",
    f"{Path(__file__).parents[1]}{os.sep}",
)


def digest(*values: Any) -> str:
    """It starts with the version of Python if any code went into it, and is "" on a failure."""
    reader = _Reader()
    try:
        text = reader.read(values)
    except Exception:
        return ""  # A rule may refer to any object, and must run even if that cannot be read.
    return f"{_PYTHON}:{text}" if reader.has_code else text


def is_changed(then: str, now: str) -> bool:
    """False if that cannot be told: without a digest, or between two versions of Python."""
    pythons = {one.rpartition(":")[0] for one in (then, now)} - {""}
    return bool(then and now) and then != now and len(pythons) < 2


class _Reader:
    def __init__(self) -> None:
        self.has_code = False
        #: By id: each value met, which is kept so that its id stays its own, and its digest.
        self._met: dict[int, tuple[Any, str]] = {}

    def read(self, value: Any) -> str:
        if isinstance(value, int):
            return hex(value)
        if value is None or isinstance(value, str | bytes | Number):
            return repr(value)
        if id(value) not in self._met:
            self._met[id(value)] = value, "itself"
            parts = list(map(self.read, self._parts(value)))
            text = ",".join(sorted(parts) if isinstance(value, Set | Mapping) else parts)
            self._met[id(value)] = value, hashlib.sha256(text.encode()).hexdigest()[:16]
        return self._met[id(value)][1]

    def _parts(self, value: Any) -> Any:
        if isinstance(value, Chance):
            return islice(zip(value.outcomes, value.weights, strict=True), _MOST_OUTCOMES)
        if isinstance(value, Mapping):
            return value.items()
        if isinstance(value, Sequence | Set) and not isinstance(value, range):
            return value if _is_library(type(value).__module__) else (type(value), *value)
        if isinstance(value, FunctionType):
            return self._of_function(value)
        if isinstance(value, partial):
            return value.func, value.args, value.keywords
        if isinstance(value, MethodType):
            return value.__func__, value.__self__
        if isinstance(value, property):
            return [value.fget]
        if isinstance(value, Enum):
            return value.name, value.value
        if isinstance(value, ModuleType):
            return [value.__name__]
        if isinstance(value, type):
            return [value.__name__] if _is_library(value.__module__) else _of_class(value)
        if not _is_library(type(value).__module__):
            return type(value), fields(value), getattr(value, "__dict__", None)
        return _of_library_object(value)

    def _of_function(self, function: FunctionType) -> Iterator[Any]:
        code, closure = function.__code__, {}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            try:
                closure[name] = cell.cell_contents
            except ValueError:
                continue  # The variable has not been given a value yet.
        yield function.__defaults__, function.__kwdefaults__
        if _is_library_file(code.co_filename):
            yield function.__name__, [*closure.values()]
            return
        self.has_code, listing = True, _listing(code)
        yield listing.text
        for name in listing.outside:
            found = closure.get(name, function.__globals__.get(name, name))
            if isinstance(found, ModuleType) and not _is_library(found.__name__):
                found = {part: getattr(found, part, None) for part in listing.attributes}
            yield found


def _of_class(kind: type) -> list[Any]:
    """What Python adds to a dataclass or a named tuple has a name with an underscore."""
    own = {name: part for name, part in vars(kind).items() if name[0] != "_" or _is_written(part)}
    return [kind.__bases__, own, getattr(kind, "_field_defaults", None)]


def _is_written(part: Any) -> bool:
    file = part.__code__.co_filename if isinstance(part, FunctionType) else "<string>"
    return file != "<string>" and not _is_library_file(file)


def _of_library_object(value: Any) -> list[Any]:
    """A cached function, a table or an array is read; anything else goes by how it prints."""
    if hasattr(value, "__wrapped__"):
        return [value.__wrapped__]
    for export in ("to_dict", "tolist"):
        if hasattr(value, export):
            return [getattr(value, export)()]
    return [re.sub(r"0x[0-9a-fA-F]+", "", repr(value))]


def _is_library(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None)
    is_built_in = file is None and module.partition(".")[0] in sys.stdlib_module_names
    return module != "__main__" and (is_built_in or _is_library_file(file or ""))


def _is_library_file(file: str) -> bool:
    """Whether it is part of Python, of boardlab or of an installed package."""
    return file.startswith(_LIBRARIES) or f"-packages{os.sep}" in file


class _Listing(NamedTuple):
    #: The instructions, with a number in place of each variable's name.
    text: str
    #: The global and enclosing variables that it reads, and the attributes that it asks for.
    outside: list[str]
    attributes: list[str]


@lru_cache(maxsize=256)
def _listing(code: CodeType) -> _Listing:
    steps = list(_instructions(code))
    numbers = {name: number for number, name in enumerate(code.co_varnames)}
    lines = []
    for step in steps:
        argument = step.argval
        if step.opcode in _VARIABLES:
            names = argument if isinstance(argument, tuple) else [argument]
            argument = [numbers.setdefault(name, len(numbers)) for name in names]
        elif step.opcode in dis.hasjrel:
            argument = step.arg
        lines.append((step.opname, "code" if isinstance(argument, CodeType) else argument))
    # A dict that the rule stores into is a memo, whose content says nothing about the rule.
    stores = {
        _start(step)
        for step in steps
        if step.opname == "STORE_SUBSCR" or step.argval == "setdefault"
    }
    reads = [s for s in steps if s.opname == "LOAD_GLOBAL" or s.argval in code.co_freevars]
    reads = [step for step in reads if step.opcode in _VARIABLES]
    memos = {step.argval for step in reads if _start(step) in stores}
    return _Listing(
        _Reader().read(lines),
        list(dict.fromkeys(step.argval for step in reads if step.argval not in memos)),
        [step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")],
    )


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of the functions and comprehensions inside it too."""
    for step in dis.get_instructions(code):
        if step.opname not in _LAYOUT:
            yield step
        if isinstance(step.argval, CodeType):
            yield from _instructions(step.argval)


def _start(step: dis.Instruction) -> object:
    return step.positions and (step.positions.lineno, step.positions.col_offset)
