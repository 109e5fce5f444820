"""A distribution as an SVG picture: a bar for each result, beside its chance."""

import itertools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from html import escape
from typing import Any

_MOST_ROWS, _LONGEST_LABEL = 40, 40
#: Where results are grouped, each end of the picture gathers at most one part in so many.
_TAIL = 2_000
_ROW, _BAR, _LETTER = 20, 300, 8


def of_results(weights: Mapping[Any, int]) -> str:
    """The results in their order or, if there are many, the likeliest and then all the rest."""
    rows = list(weights.items())
    with suppress(TypeError):
        rows = sorted(rows)
    if len(rows) > _MOST_ROWS:
        rows = Counter(weights).most_common(_MOST_ROWS - 1)
        rest = sum(weights.values()) - sum(weight for _, weight in rows)
        rows.append((f"+ {len(weights) - len(rows):,} …", rest))
    return _picture([(str(result), weight) for result, weight in rows])


def of_numbers(weights: Mapping[Any, int], mean: Fraction, variance: Fraction) -> str:
    """Many numbers are grouped into ranges of equal width."""
    pairs = sorted(weights.items())
    rows = _grouped(pairs) if len(pairs) > _MOST_ROWS else [(_number(x), w) for x, w in pairs]
    spread = Fraction(math.isqrt(int(variance * 10**40)), 10**20)
    return _picture(rows, f"μ = {_number(mean)}, σ = {_number(spread)}")


def _grouped(pairs: Sequence[tuple[Any, int]]) -> list[tuple[str, int]]:
    total = sum(weight for _, weight in pairs)
    reached = list(zip(pairs, itertools.accumulate(weight for _, weight in pairs), strict=True))
    low = next(value for (value, _), up in reached if up * _TAIL > total)
    high = next(value for (value, _), up in reached if (total - up) * _TAIL < total)
    are_whole = all(type(value) is int for value, _ in pairs)
    widths = (Fraction(10) ** power * n for power in itertools.count(-9) for n in (1, 2, 5))
    least = max(Fraction(high - low) / (_MOST_ROWS - 4), Fraction(are_whole))
    width = next(width for width in widths if width >= least)
    first, last = low // width, high // width
    groups = dict.fromkeys(range(first - 1, last + 2), 0)
    for value, weight in pairs:
        groups[max(first - 1, min(value // width, last + 1))] += weight

    def name(group: int) -> str:
        start, end = group * width, (group + 1) * width
        if not first <= group <= last:
            return f"< {_number(end)}" if group < first else f"≥ {_number(start)}"
        if not are_whole:
            return f"[{_number(start)}, {_number(end)})"
        return _number(start) if width == 1 else f"{_number(start)} … {_number(end - 1)}"

    return [(name(at), weight) for at, weight in groups.items() if weight or first <= at <= last]


def _number(value: Any) -> str:
    if value.denominator == 1 and abs(value) < 10**15:
        return str(value)
    return f"{float(value):.6g}" if abs(value) < 10**300 else "…"


def _chance(weight: int, total: int) -> str:
    """The percentage, and the fraction too if that is short."""
    share = Fraction(weight, total)
    percent = f"{float(100 * share):.3g}"
    if 0 < share < 1 and percent in ("0", "100"):
        percent = f"≈ {percent}"
    return f"{percent}%" + (f" ({share})" if 1 < share.denominator < 10**7 else "")


def _picture(rows: Sequence[tuple[str, int]], caption: str = "") -> str:
    total, greatest = sum(weight for _, weight in rows), max(weight for _, weight in rows)
    left = _LETTER * min(max(len(label) for label, _ in rows), _LONGEST_LABEL) + 16
    width, height = left + _BAR + 26 * _LETTER, _ROW * (len(rows) + bool(caption)) + 12
    parts = []
    for place, (label, weight) in enumerate(rows):
        top, length = 6 + _ROW * place, _BAR * weight / greatest
        parts += [
            f'<text x="{left - 6}" y="{top + 14}" text-anchor="end">{_text(label)}</text>',
            f'<rect x="{left}" y="{top + 2}" width="{length:.1f}" height="16" fill="#0072b2"/>',
            f'<text x="{left + length + 6:.1f}" y="{top + 14}">{_chance(weight, total)}</text>',
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#222">'
        f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join(parts)}'
        f'<text x="{left}" y="{height - 8}">{caption}</text></svg>'
    )


def _text(label: str) -> str:
    short = label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
    return escape("".join(letter if letter.isprintable() else " " for letter in short))
