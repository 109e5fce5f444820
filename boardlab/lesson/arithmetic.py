"""School arithmetic, for pupils' answers and for the expressions of lesson files.

    sum      = product, { ("+" | "-"), product }
    product  = quotient, { ("×" | "÷" | ":" | nothing), quotient }
    quotient = fraction, { " / ", fraction }
    fraction = power, { "/", power }
    power    = [ "-" ], choice, [ "^", power ]
    choice   = atom, { "!" }, [ ("C" | "P"), atom ], [ "%" ]
    atom     = number | name | name, "(", arguments, ")" | "(", sum, ")" | "√", atom

No code is run, and no value on the way has more than `MAX_BITS`, so length bounds the cost.
"""

import math
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from numbers import Rational, Real
from typing import Any

from boardlab._base import numbers
from boardlab._base.errors import BadInput, suggestion
from boardlab._base.text import Phrase

Number = Fraction | float

#: A value that would need more bits is computed as a float.
MAX_BITS = 10_000
MAX_DEPTH = 20

_NAME = r"[^\W\d]\w*"
_QUOTED = r""""[^"]*"|'[^']*'"""
_END = r"(?![^\W\d])"
_DIGITS = r"[.,]?[0-9](?:[0-9]|[.,](?=[0-9])|[ '](?=[0-9]{3}(?![0-9])))*"
_SCALES = {
    "hundred|száz": 2,
    "thousand|ezer|k|e(?= ?ft|$)": 3,
    "million|millió|m ?ft": 6,
    "billion|milliárd": 9,
}
_PARTS = {"%|per hundred": 100, "‰|per thousand|per mille?|ezrelék": 1000, "per million": 10**6}


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """The `re` module's own cache is slower, and other patterns push these out of it."""
    return re.compile(pattern, re.IGNORECASE)


def _whole(value: Number) -> int:
    if value != int(value):
        raise ValueError(value)
    return int(value)


def _counting(count: Callable[[int, int], int]) -> Callable[[Number, Number], int]:
    def counted(total: Number, taken: Number) -> int:
        n, k = _whole(total), _whole(taken)
        if (min(k, n - k) if count is math.comb else k) * n.bit_length() > 2 * MAX_BITS:
            raise OverflowError
        return count(n, k)

    return counted


def _power(base: Number, exponent: Number) -> Number:
    exact = isinstance(base, Fraction) and _bits(base) * math.fabs(exponent) <= MAX_BITS
    if exact and exponent == int(exponent):
        return base ** int(exponent)
    value = math.pow(base, exponent)
    if base and not value:
        raise OverflowError
    return value


def _root(value: Number) -> Number:
    top, bottom = (math.isqrt(part) for part in value.as_integer_ratio())
    return Fraction(top, bottom) if Fraction(top, bottom) ** 2 == value else math.sqrt(value)


def _round(value: Number, places: Number = Fraction(0)) -> Number:
    """Halves are rounded up, as at school."""
    scale = _power(Fraction(10), _whole(places))
    return math.floor(value * scale + Fraction(1, 2)) / scale


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


_choose, _arrange = _counting(math.comb), _counting(math.perm)
#: A comma between these functions' brackets is a decimal mark.
_OF_ONE: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("sqrt", "gyök"), _root),
    **dict.fromkeys(("log", "lg"), math.log10),
    "factorial": lambda n: _arrange(n, n),
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "ln": math.log,
    "exp": math.exp,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **_OF_ONE,
    **dict.fromkeys(("choose", "c", "ncr", "binom"), _choose),
    **dict.fromkeys(("perm", "npr"), _arrange),
    "min": min,
    "max": max,
    "round": _round,
}
_CALL = rf"(?:{'|'.join(FUNCTIONS)}) ?\("
#: A calculation can begin with these, and with a name where there are names.
OPERAND = rf"(?:[-+] ?|m[ií]nusz? )?(?:[.,]?[0-9]|[(\[√$£€]|{_CALL})"


def evaluate(text: str, names: Mapping[str, Any] | None = None, lang: str = "en") -> Number:
    """Returns the value of a lesson file's expression, exact unless a float or a root enters it.

    `names` holds numbers, and functions, which are called with numbers or with quoted text.
    """
    if len(text) > numbers.MAX_NUMBER_LENGTH:
        raise BadInput(Phrase("answers.read.too_long", most=numbers.MAX_NUMBER_LENGTH))
    decimal = "," if lang == "hu" else "."
    parser = Parser(text, decimal, {} if names is None else names)
    value = parser.calculation()
    if not parser.take("$"):
        raise parser.stuck()
    if parser.doubtful and parser.doubtful[-4] != decimal:
        raise numbers.two_ways(parser.doubtful)
    return value


class Parser:
    """A recursive-descent parser that computes as it reads.

    `decimal` holds the marks that are decimal in a number such as `1,500`. `names` is None for a
    pupil's answer. With `all_recur`, "0.27 recurring" repeats both of its decimals.
    """

    def __init__(
        self, text: str, decimal: str, names: Mapping[str, Any] | None, all_recur: bool = False
    ) -> None:
        self._quoted = (quoted[1:-1] for quoted in re.findall(_QUOTED, text))
        # A dot or a bar above a digit says that it recurs.
        text = re.sub("[0-9]\u0307(?:[0-9]*\u0307)*|(?:[0-9]\u0305)+", r"(\g<0>)", text)
        self.text, self.at = numbers.plain_signs(re.sub("(?<=[0-9])[\u0305\u0307]", "", text)), 0
        self._decimal, self._names, self._all_recur = decimal, names, all_recur
        self._operand = OPERAND if names is None else rf"(?:{OPERAND}|[-+]? ?{_NAME})"
        self._depth, self._in_list = 0, False
        #: The words that were read, such as currencies.
        self.words: list[str] = []
        #: The last number that could be read two ways.
        self.doubtful = ""
        #: These describe the last calculation. See `reading.Reading`.
        self.step: Fraction | None = None
        self.exact = True

    def take(self, pattern: str, spaced: bool = True) -> re.Match[str] | None:
        """Moves past `pattern` and returns its match, if it comes next."""
        at = self.at + (spaced and self.text.startswith(" ", self.at))
        if found := _compiled(pattern).match(self.text, at):
            self.at = found.end()
        return found

    def sees(self, pattern: str) -> bool:
        return bool(_compiled(f" ?(?:{pattern})").match(self.text, self.at))

    def stuck(self) -> BadInput:
        """Returns the error that names what cannot be read."""
        rest = self.text[self.at :].strip()
        key = "stuck" if rest and self.at else "unfinished" if self.at else "unreadable"
        return BadInput(Phrase(f"answers.read.{key}", rest=numbers.brief(rest)))

    def calculation(self) -> Number:
        self.step, self.exact = None, True
        try:
            return self._sum()
        except BadInput:
            raise
        except ZeroDivisionError:
            raise BadInput(Phrase("answers.read.by_zero")) from None
        except OverflowError:
            raise BadInput(Phrase("answers.read.too_large")) from None
        except (ValueError, TypeError):
            done = numbers.brief(self.text[: self.at])
            raise BadInput(Phrase("answers.read.no_value", got=done)) from None

    def _apply(self, function: Callable[..., Any], *values: object) -> Number:
        value, self.step = function(*values), None
        if not isinstance(value, Real):
            raise TypeError(value)
        if isinstance(value, Rational):
            exact = Fraction(int(value.numerator), int(value.denominator))
            if _bits(exact) <= MAX_BITS:
                return exact
        self.exact = False
        if not math.isfinite(value) or (value and not float(value)):
            raise OverflowError
        return float(value)

    def _word(self, pattern: str) -> bool:
        """Takes a sign or a word of the grammar, unless the lesson has it as a name."""
        name = self._names and _compiled(f" ?({_NAME})").match(self.text, self.at)
        is_name = name and self._names and name[1] in self._names
        return not is_name and bool(self.take(pattern))

    def _sign(self, pattern: str) -> bool:
        return self._word(f"(?:{pattern})(?= ?{self._operand})")

    def _sum(self) -> Number:
        value = self._product()
        while (adds := self._sign(r"\+|plusz?")) or self._sign("-|m[ií]nusz?"):
            value = self._apply(operator.add if adds else operator.sub, value, self._product())
        return value

    def _product(self) -> Number:
        start = self.at
        value, divisions = self._quotient(), 0
        while True:
            if self._sign("[÷:]|divided by|osztva"):
                value = self._apply(operator.truediv, value, self._quotient())
                divisions += 1
            elif self._sign(r"\*(?!\*)|x|times|of(?= )"):
                value, divisions = self._apply(operator.mul, value, self._quotient()), 0
            elif self._sees_a_factor():
                # In 6/2(1+2) and in 9!/4!5!, the last factor may be above the line or below it.
                below = re.search(r"(?<!\))/ ?[^ ()*]+$|! ?/ ?\S+$", self.text[start : self.at])
                if divisions or (below and (below[0][-1] == "!" or self.text[self.at] != " ")):
                    raise BadInput(Phrase("answers.read.brackets"))
                value = self._apply(operator.mul, value, self._quotient())
            else:
                return value
            if divisions > 2:
                raise BadInput(Phrase("answers.read.brackets"))

    def _sees_a_factor(self) -> bool:
        """Whether a factor follows with no sign before it."""
        if self.text[self.at - 1] in ")]!" and self.sees("[0-9]"):
            return True
        if self._names is not None:
            return self.sees(rf"[(\[√]|{_NAME}")
        # After "36 ways" or "17%", a bracket says the answer again.
        after_word = self.text[self.at - 1] not in "0123456789)]!"
        return self.sees(rf"[(\[√]|{_CALL}") and self.sees(rf".? ?{OPERAND}") and not after_word

    def _quotient(self, slash: str = " / ?|/ ") -> Number:
        """A slash with a space binds less tightly than one without, so 1/6 / 1/2 is a third."""
        part = self._power if slash == "/" else lambda: self._quotient("/")
        value, divisions = part(), 0
        while self.take(f"(?:{slash})(?={self._operand})", spaced=False):
            value, divisions = self._apply(operator.truediv, value, part()), divisions + 1
        if divisions > 2:
            raise BadInput(Phrase("answers.read.brackets"))
        return value

    def _power(self) -> Number:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise OverflowError
        negative = self._sign("-|m[ií]nusz?")
        if not negative:
            self._sign(r"\+")
        value = self._choice()
        if self.take(r"\^|\*\*"):
            value = self._apply(_power, value, self._power())
        self._depth -= 1
        return -value if negative else value

    def _choice(self) -> Number:
        value = self._atom()
        if self.sees("!!"):
            raise self.stuck()
        if self.take("!"):
            value = self._apply(_arrange, value, value)
        if self._word("(?:c|ncr|choose|alatt(?: az?)?)(?= ?[0-9])"):
            value = self._apply(_choose, value, self._atom())
        elif self._word("(?:p|npr)(?= ?[0-9])"):
            value = self._apply(_arrange, value, self._atom())
        for pattern, parts in _PARTS.items():
            if self._word(f"(?:{pattern}){_END}"):
                self.step = self.step and self.step / parts
                return value / parts
        return value

    def _atom(self) -> Number:
        if bracket := self.take(r"[(\[]"):
            outer, self._in_list = self._in_list, False
            value, self._in_list = self._sum(), outer
            self._expect(r"\)" if bracket[0] == "(" else "]")
            return value
        if self.take("√(?!√)"):
            return self._apply(_root, self._atom())
        if self.sees(_CALL) or (self._names is not None and self.sees(_NAME)):
            return self._named(self._expect(_NAME))
        self._currency("[$£€]")
        value = self._number()
        self._currency(f"(?:{numbers.CURRENCY}){_END}")
        return value

    def _named(self, name: str) -> Number:
        names = self._names or {}
        known = names[name] if name in names else FUNCTIONS.get(name.lower())
        if known is None:
            hint = suggestion(name, [*names, *FUNCTIONS])
            raise BadInput(Phrase("answers.read.no_name", name=name, hint=hint))
        if not callable(known):
            return self._apply(lambda: known)
        self._expect(r"\(")
        outer, self._in_list = self._in_list, known not in _OF_ONE.values()
        values: list[object] = []
        while not self.take(r"\)"):
            if values:
                self._expect("[,;]")
            if name in names and self.take(_QUOTED):
                values.append(next(self._quoted, ""))
            else:
                value = self._sum()
                values.append(int(value) if name in names and value == int(value) else value)
        self._in_list = outer
        return self._apply(known, *values)

    def _number(self) -> Number:
        self.step = None
        if mixed := self.take(numbers.MIXED):
            return numbers.mixed_value(mixed[0]) * self._scale()
        # A comma divides arguments, unless semicolons do.
        commas = self._in_list and ";" not in self.text
        digits = self._expect(_DIGITS.replace(",", "") if commas else _DIGITS)
        if recurring := self._recurring(digits):
            return recurring
        if digits.isdigit() and self.take(f"(?:and a half|és fél){_END}"):
            return (int(digits) + Fraction(1, 2)) * self._scale()
        scale = self._scale()
        small = scale != 1 or self.sees("[%‰]")
        if not small and numbers.EITHER_WAY.fullmatch(digits):
            self.doubtful = digits
        value, step = numbers.digits_value(digits, ".," if small else self._decimal)
        self.step, self.exact = step * scale, self.exact and step == scale == 1
        self.take(r"[.,]-(?! ?[0-9(])", spaced=False)
        return value * scale

    def _recurring(self, digits: str) -> Fraction | None:
        """Returns the value of `0.1(6)` or "0.16 recurring", whose first digits have been read."""
        if block := self.take(r"[.,]\(([0-9]+)\)", spaced=False):
            digits, repeated = f"{digits}.", block[1]
        elif not (decimals := re.search("[.,]([0-9]+)$", digits)):
            return None
        elif block := self.take(r"\(([0-9]+)\)", spaced=False):
            repeated = block[1]
        elif block := self.take(r"(?:\.\.\.)? ?(%?) ?(?:recurring|repeating|ismétlődő|szakaszos)"):
            repeated = decimals[1] if self._all_recur else digits[-1]
        else:
            return None
        value, step = numbers.digits_value(digits, ".,")
        value += step * Fraction(int(repeated), 10 ** len(repeated) - 1)
        return value / 100 if block[1] == "%" else value

    def _scale(self) -> Fraction:
        """Returns the factor that `e5`, `×10^5` or "thousand" gives to the digits before it."""
        power = self.take(r"e([-+]?[0-9]{1,3})(?![0-9])", spaced=False)
        # After a division or a power, ×10^5 is an ordinary factor.
        if not power and re.fullmatch(r"[^/÷:^*√]*", self.text[: self.at].rpartition("=")[2]):
            power = self.take(r"[*x] ?10\^(?:(-?[0-9]{1,3})|\((-?[0-9]{1,3})\))(?![0-9^!]|[.,]\d)")
        if power:
            return Fraction(10) ** int(power[1] or power[2])
        named = (zeros for words, zeros in _SCALES.items() if self._word(f"(?:{words}){_END}"))
        return Fraction(10 ** sum(named))

    def _currency(self, pattern: str) -> None:
        if found := self.take(pattern):
            self.words.append(found[0].rstrip("."))

    def _expect(self, pattern: str) -> str:
        if found := self.take(pattern):
            return found[0]
        raise self.stuck()
