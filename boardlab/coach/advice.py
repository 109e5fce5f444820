"""What the coach says of a decision, and what the advisers of both games share."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, ClassVar, SupportsFloat

from boardlab._base.text import Language
from boardlab.engine.game import Game

#: The most rows in one table, so that advice stays short.
MAX_ROWS = 8


@dataclass
class AdviceTable:
    title: str
    columns: list[str]
    rows: list[list[str]]


@dataclass(repr=False)
class Advice:
    """Plain text throughout, in the language asked for. `notes` are the assumptions."""

    title: str
    lines: list[str] = field(default_factory=list)
    tables: list[AdviceTable] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        parts = ["\n".join([self.title, *self.lines])]
        for table in self.tables:
            rows = [table.columns, *table.rows]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
            parts.append("\n".join([table.title, *lines]))
        return "\n\n".join(filter(None, [*parts, "\n".join(self.notes)]))

    def _repr_html_(self) -> str:
        def each(tag: str, texts: Iterable[str]) -> str:
            # A span round each dollar sign keeps MathJax from reading prices as a formula.
            safe = (escape(text).replace("$", "<span>$</span>") for text in texts)
            return "".join(f"<{tag}>{text}</{tag}>" for text in safe)

        html = each("h4", [self.title]) + each("p", self.lines)
        for table in self.tables:
            html += f"<table>{each('caption', [table.title])}<tr>{each('th', table.columns)}</tr>"
            html += "".join(f"<tr>{each('td', row)}</tr>" for row in table.rows) + "</table>"
        return html + "".join(f"<p>{each('small', [note])}</p>" for note in self.notes)


class Adviser:
    """Has a method `at_<kind>` for each kind of decision that it has something to say about."""

    #: Where this adviser's texts are.
    AREA: ClassVar[str]

    def __init__(self, game: Game[Any], say: Language) -> None:
        assert game.decision is not None
        self.decision, self.seat, self.say = game.decision, game.decision.seat, say
        self.players, self.currency = game.players, game.board.currency
        self._advice = Advice(say("coach.title", player=self.decision.player))

    def advise(self) -> Advice:
        getattr(self, f"at_{self.decision.kind}", lambda: None)()
        if not (self._advice.lines or self._advice.tables):
            self._advice.lines.append(self.say("coach.nothing"))
        return self._advice

    def text(self, key: str, /, **values: object) -> str:
        return self.say(f"{self.AREA}.{key}", **values)

    def line(self, key: str, /, **values: object) -> None:
        self._advice.lines.append(self.text(key, **values))

    def note(self, key: str, /, **values: object) -> None:
        if (note := self.text(f"note.{key}", **values)) not in self._advice.notes:
            self._advice.notes.append(note)

    def table(self, key: str, rows: Iterable[Sequence[object]], most: int = MAX_ROWS) -> None:
        """The text `key` is the title and the columns' names, parted by "|"."""
        title, *columns = self.text(f"table.{key}").split("|")
        if shown := [[self.say.show(cell) for cell in row] for row in rows][:most]:
            self._advice.tables.append(AdviceTable(title, columns, shown))

    def money(self, amount: SupportsFloat, signed: bool = False) -> str:
        return money(self.say, amount, self.currency, signed)

    def percent(self, chance: SupportsFloat) -> str:
        """What may happen is never shown as 0%."""
        tiny = 0 < float(chance) < 0.0005
        return f"<{self.say.percent(0.001)}" if tiny else self.say.percent(chance)

    def count(self, number: float) -> str:
        return "∞" if math.isinf(number) else self.say.number(number, int(number < 100))


def money(say: Language, amount: SupportsFloat, currency: str, signed: bool = False) -> str:
    """Means of small amounts keep their decimals."""
    value = round(float(amount), 2)
    decimals = 2 if abs(value) < 100 and not value.is_integer() else 0
    return ("+" if signed and value > 0 else "") + say.money(value, currency, decimals)
