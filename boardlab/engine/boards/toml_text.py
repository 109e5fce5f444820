"""TOML as people write it, and TOML for people to read."""

import re
import tomllib
from collections.abc import Collection, Mapping
from itertools import accumulate
from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

MAX_NESTING = 32

# A closing quote is optional, so that a text left open is passed over once and not at each quote.
_TEXTS_AND_COMMENTS = re.compile(
    r'''"""(?:\\.|[^"\\]|"(?!""))*+(?:"{3,5})?|"(?:\\.|[^"\\\n])*+"?|'''
    r"""'''(?:[^']|'(?!''))*+(?:'{3,5})?|'[^'\n]*+'?|#[^\n]*""",
    re.DOTALL,
)
_FENCES = re.compile(r"\A```\w*$|^```(?=\s*\Z)", re.MULTILINE)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MAX_NESTING}}}")


def read_toml(text: str) -> dict[str, Any]:
    # Text copied from a chat or a manual may come inside a Markdown fence.
    text = _FENCES.sub("", text)
    _check_nesting(text)
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # Text pasted from a page or a word processor has no-break spaces, which nobody sees.
            return tomllib.loads(text.replace("\u00a0", " "))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_syntax_mistake(str(error), text)) from error
    except ValueError as error:
        raise BadInput(Phrase("boards.huge_number")) from error


def _check_nesting(text: str) -> None:
    """Before the parser, whose time and memory grow with the square of a dotted key's depth."""
    bare = _TEXTS_AND_COMMENTS.sub("_", text)
    depths = accumulate(1 if sign in "[{" else -1 for sign in re.findall(r"[][{}]", bare))
    if _DEEP_KEY.search(bare) or max(depths, default=0) > MAX_NESTING:
        raise BadInput(Phrase("boards.too_deep", most=MAX_NESTING))


def _syntax_mistake(cause: str, text: str) -> Phrase:
    """The parser's complaint with the line that it is about."""
    where = re.search(r"\(at line (\d+), column (\d+)\)$", cause)
    if where is None:
        return Phrase("boards.syntax_end", cause=cause[:200])
    line, column = text.split("\n")[int(where[1]) - 1], int(where[2])
    before, after = line[max(0, column - 40) : column - 1], line[column - 1 :].strip()
    key = "syntax"
    if after and re.search(r"=\s*\d[\d.,\s]*$", before):
        key = "syntax_number"
    elif after[:1].isalpha() or after.startswith(tuple("“”„‘’")):
        key = "syntax_text" if before.rstrip().endswith("=") else key
    shown = line[max(0, column - 80) :].strip()[:120]
    return Phrase(f"boards.{key}", cause=cause[-200:], line=f"`{shown}`.")


def write_toml(table: Mapping[str, Any], sections: Collection[str], heading: str) -> str:
    """Each entry of a list of tables gets one line. The keys in `sections` get a [header]."""
    import tomlkit

    def inline(value: object) -> Any:
        if isinstance(value, dict):
            entry = tomlkit.inline_table()
            entry.update({key: inline(inner) for key, inner in value.items()})
            return entry
        if isinstance(value, list):
            entries = tomlkit.array()
            entries.extend(map(inline, value))
            return entries
        return value

    def fill(container: Any, values: Mapping[str, Any]) -> Any:
        for key in sorted(values, key=lambda key: (key in sections, _has_tables(values[key]))):
            value = values[key]
            if key in sections:
                container.add(key, fill(tomlkit.table(), value))
            elif _has_tables(value):
                container.add(tomlkit.nl())
                container.add(key, inline(value).multiline(True))
            else:
                container.add(key, inline(value))
        return container

    document = tomlkit.document()
    document.add(tomlkit.comment(heading))
    return tomlkit.dumps(fill(document, table))


def _has_tables(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(entry, dict) for entry in value)
