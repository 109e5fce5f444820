"""Numbers as students type them: 1/6, 0,167, 16.7%, 150 000 Ft, or 1 - (5/6)^3."""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

MAX_LENGTH = 120
_MAX_BITS = 50_000

_SIGNS = str.maketrans("−–×·⋅x:÷⁄", "--****///")
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_UNITS = re.compile(r"[$£€]|(?<![a-z])(ft|huf|forints?)\b\.?|^\s*[=≈~]")
_NUMBER = re.compile(r"[.,]?\d[\d.,]*")
_GROUPED = {
    ",": re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?"),
    ".": re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?"),
}
_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Typed(NamedTuple):
    value: Fraction
    #: What the last digit of a plain number is worth. None for a fraction or a calculation.
    step: Fraction | None = None
    percent: bool = False
    #: False if it has decimals, which may have been rounded.
    exact: bool = True


def readings(text: str, lang: str) -> list[Typed]:
    """What a text can mean, the likelier first: "1,500" is 1500 in English, 1.5 in Hungarian."""
    if len(text) > MAX_LENGTH:
        raise BadInput(Phrase("lesson.typed.too_long", most=MAX_LENGTH))
    text = unicodedata.normalize("NFKC", _RAISED.sub(lambda found: f"^{found[0]}", text))
    text = _UNITS.sub("", text.lower()).translate(_SIGNS)
    text = re.sub(r"\b(in|out of)\b", "/", text)
    text = re.sub(r"\b(per ?cent|százalék)\b", "%", text)
    text = re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", text).strip().rstrip(".")
    found: list[Typed] = []
    for thousands in (",", "") if lang == "en" else ("", "."):
        try:
            found.append(_read(text, thousands))
        except (ValueError, SyntaxError, ZeroDivisionError):
            continue
    if not found:
        raise BadInput(Phrase("lesson.typed.unreadable"))
    if lang == "hu" and _GROUPED["."].fullmatch(text):
        found.reverse()
    return found


def _read(text: str, thousands: str) -> Typed:
    numbers: list[str] = []

    def named(found: re.Match[str]) -> str:
        digits = found[0]
        if thousands and _GROUPED[thousands].fullmatch(digits):
            digits = digits.replace(thousands, "")
        numbers.append(digits.replace(",", "."))
        return f" n{len(numbers) - 1} "

    if not re.fullmatch(r"[0-9.,+\-*/^()%\s]+", text):
        raise ValueError(text)
    formula = _NUMBER.sub(named, " ".join(text.split())).replace("^", "**")
    formula = re.sub(r"(n\d+)\s*%", r"(\1/hundred)", formula).strip()
    values = {f"n{place}": Fraction(digits) for place, digits in enumerate(numbers)}
    value = _value(ast.parse(formula, mode="eval").body, values | {"hundred": Fraction(100)})
    percent = text.endswith("%")
    exact = not percent and "." not in "".join(numbers)
    if len(numbers) > 1:
        return Typed(value, None, percent, exact)
    places = len(numbers[0].partition(".")[2]) + 2 * percent
    return Typed(value, Fraction(1, 10**places), percent, exact)


def _value(node: ast.expr, names: dict[str, Fraction]) -> Fraction:
    match node:
        case ast.Name():
            return names[node.id]
        case ast.UnaryOp(op=ast.USub()):
            return -_value(node.operand, names)
        case ast.UnaryOp(op=ast.UAdd()):
            return _value(node.operand, names)
        case ast.BinOp(op=ast.Pow()):
            base, power = _value(node.left, names), _value(node.right, names)
            bits = max(base.numerator.bit_length(), base.denominator.bit_length())
            if power.denominator == 1 and bits * abs(power) <= _MAX_BITS:
                return base ** int(power)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return _OPERATORS[type(node.op)](_value(node.left, names), _value(node.right, names))
    raise ValueError("not school arithmetic")
