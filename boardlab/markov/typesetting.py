"""Matrices, tables and fractions as LaTeX, for a problem sheet."""

import math
from collections.abc import Mapping
from fractions import Fraction
from numbers import Number, Rational
from typing import Any

import numpy as np
import pandas as pd

from boardlab._base.errors import BadInput, brief_repr, flag, whole_number
from boardlab._base.text import Phrase
from boardlab.markov.chain import CanonicalForm, Chain

MAX_CELLS = 10_000
#: amsmath's matrices take no more columns.
_WIDEST_PMATRIX = 10
#: Set as signs between pieces of text, which LaTeX and Jupyter's MathJax read alike.
_SIGNS = {"\\": r"\backslash ", "~": r"\sim ", "^": r"\wedge ", "<": "<", ">": ">", "|": "|"}
_SIGNS |= {sign: "\\" + sign for sign in "#$%&_{}"}


class Latex(str):
    """Source for maths mode. A notebook shows it typeset, and `print` shows the source."""

    def _repr_latex_(self) -> str:
        return f"$${self}$$"


def latex(value: Any, names: bool = True, digits: int = 4) -> Latex:
    """A chain, a result of one, or a number. Without `names`, a table is a bare matrix.

    Fractions and formulas are written exactly, and floats to so many significant `digits`.
    """
    names, digits = flag(names, "names"), whole_number(digits, "digits", 1, 17)
    if isinstance(value, Chain):
        _check_size(len(value.states) ** 2)
        value = value.matrix(exact=True)
    elif isinstance(value, CanonicalForm):
        value = value.matrix
    elif isinstance(value, Mapping):
        value = pd.Series(list(value.values()), pd.Index(list(value), tupleize_cols=False), object)
    elif isinstance(value, list | np.ndarray):
        value, names = (pd.Series if np.ndim(value) == 1 else pd.DataFrame)(value), False
    if not isinstance(value, pd.Series | pd.DataFrame):
        return Latex(_number(value, digits))
    _check_size(value.size)
    is_row = isinstance(value, pd.Series)
    table = np.atleast_2d(value.to_numpy(object))
    rows = [[_number(cell, digits) for cell in row] for row in table]
    columns = "c" * table.shape[1]
    if not names and len(columns) <= _WIDEST_PMATRIX:
        return Latex(f"\\begin{{pmatrix}}\n{_lines(rows)}\n\\end{{pmatrix}}")
    if not names:
        return Latex(f"\\left({_array(columns, _lines(rows))}\\right)")
    heads = list(map(_name, value.index if is_row else value.columns))
    if not is_row:
        heads, columns = ["", *heads], f"c|{columns}"
        rows = [[_name(state), *row] for state, row in zip(value.index, rows, strict=True)]
    return Latex(_array(columns, f"{_lines([heads])} \\\\ \\hline\n{_lines(rows)}"))


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise BadInput(Phrase("markov.answer.latex_size", count=cells, most=MAX_CELLS))


def _array(columns: str, body: str) -> str:
    return f"\\begin{{array}}{{{columns}}}\n{body}\n\\end{{array}}"


def _lines(rows: list[list[str]]) -> str:
    return " \\\\\n".join(" & ".join(row) for row in rows)


def _name(state: Any) -> str:
    if type(state) is int:
        return str(state)
    text = " ".join(str(tuple(state) if isinstance(state, tuple) else state).split())
    pieces = "".join(f"}}{_SIGNS[sign]}\\text{{" if sign in _SIGNS else sign for sign in text)
    return f"\\text{{{pieces}}}".replace("\\text{}", "")


def _number(value: Any, digits: int) -> str:
    if hasattr(value, "free_symbols"):
        import sympy

        return str(sympy.latex(value))
    if isinstance(value, Rational):
        top, bottom = Fraction(value).as_integer_ratio()
        return str(top) if bottom == 1 else "-" * (top < 0) + f"\\frac{{{abs(top)}}}{{{bottom}}}"
    if isinstance(value, complex) and value.imag:
        real, imaginary = _number(value.real, digits), _number(abs(value.imag), digits)
        return f"{real} {'-' if value.imag < 0 else '+'} {imaginary}\\,i"
    if not isinstance(value, Number):
        raise BadInput(Phrase("markov.input.not_latex", got=brief_repr(value)))
    number = complex(value).real  # type: ignore[call-overload]
    if not math.isfinite(number):
        return "?" if math.isnan(number) else "-" * (number < 0) + r"\infty"
    figures, _, power = f"{number:.{digits}g}".partition("e")
    return f"{figures} \\cdot 10^{{{int(power)}}}" if power else figures
