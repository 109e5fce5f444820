"""The board as edited, with its chain as a heat map and the change from the original."""

from collections.abc import Iterator
from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.text import Language
from boardlab.ui import markup
from boardlab.ui.editor.draft import Step
from boardlab.ui.editor.workshop import Heat, workshop_of
from boardlab.ui.markup import Child, Element, el, facts, note
from boardlab.ui.table.ring import Box

VIEWS = ("heat", "change", "plain")
#: A smaller change would be shown as 0.00.
_VISIBLE = 0.00005
_LISTED = 3
_CHART = Box(0, 0, 400, 100)


def heats(game: str, board: Any, original: Any, habit: str) -> tuple[Heat, Heat]:
    """Of the board as it is, and as it was. One that has no chain gets no shares."""

    def heat(of: Any) -> Heat:
        try:
            return workshop_of(game).heat(of, habit)
        except BadInput as refusal:
            return Heat([], [], refusal.message)

    return heat(board), heat(original)


class Picture:
    """The heats may be those of an earlier step, while the new ones are being worked out."""

    def __init__(self, step: Step, found: tuple[Heat, Heat] | None, say: Language) -> None:
        self._workshop, self._board, self._say = workshop_of(step.game), step.board, say
        assert self._workshop.LOOKS.ring
        self._looks = self._workshop.LOOKS.ring
        self.ring = self._looks.layout(step.board)
        now, then = found or (Heat([], [], None),) * 2
        self._shares = now.shares if len(now.shares) == len(step.origins) else []
        self._remarks, self._warning = now.remarks, now.warning
        original = dict[int | None, float](enumerate(then.shares))
        #: By square: its share on the original board, if it was there.
        self._before = [original.get(at) for at in step.origins]

    def drawing(self) -> Element:
        drawn = self._looks.drawing(self._board, self._board.rules, self._say, self.ring)
        return el("g", drawn, aria_hidden=True)

    def targets(self, chosen: int) -> Element:
        squares = (
            cell.box.rect(
                "bl-square",
                role="button",
                tabindex=0 if index == chosen else -1,
                aria_label=self._workshop.square_name(self._board, index, self._say),
                aria_pressed=index == chosen,
                data_square=index,
                send={"type": "choose", "square": index},
            )
            for index, cell in enumerate(self.ring.cells)
        )
        return el("g", squares, does="arrows")

    def overlay(self, view: str) -> Element:
        say, shade = self._say, self.ring.shade
        if view == "heat":
            # A fixed scale about the even share, so that a colour changes only if its share does.
            size = len(self._shares)
            shares = dict(enumerate(self._shares))
            strengths = {
                at: min(1, max(0, size * share - 0.7) / 0.8) for at, share in shares.items()
            }
            labels = {at: say.percent(share, 2) for at, share in shares.items()}
            return el("g", shade(strengths, labels), aria_hidden=True)
        changes = self._changes() if view == "change" else {}
        most = max(map(abs, changes.values()), default=1)
        labels = {at: self._points(change) for at, change in changes.items()}
        groups = (
            el(
                f"g.{way}",
                shade(
                    {at: (abs(c) / most) ** 0.5 for at, c in changes.items() if c * sign > 0},
                    labels,
                ),
            )
            for way, sign in (("bl-gained", 1), ("bl-lost", -1))
        )
        return el("g", groups, aria_hidden=True)

    def middle(self, view: str, chosen: int, habit: str) -> Child:
        say = self._say
        views = (
            markup.button(
                say(f"editor.view.{name}"),
                {"type": "view", "name": name},
                aria_pressed=name == view,
            )
            for name in VIEWS
        )
        habits = {name: say(f"editor.habit.{name}") for name in self._workshop.HABITS}
        label = say("editor.habit.label")
        return (
            el("div.bl-toolbar", views),
            el("h3", say("editor.chart", board=self._board.name)),
            bool(self._warning) and el("p.bl-warning", say.show(self._warning), role="status"),
            bool(self._shares) and [self._chart(chosen), self._summary(chosen)],
            (note(say.show(remark)) for remark in self._remarks),
            markup.select("habit", habit, habits, live={"type": "habit"}, aria_label=label),
        )

    def _changes(self) -> dict[int, float]:
        pairs = enumerate(zip(self._shares, self._before, strict=False))
        changes = {at: share - (before or 0) for at, (share, before) in pairs}
        return {at: change for at, change in changes.items() if abs(change) >= _VISIBLE}

    def _points(self, change: float) -> str:
        return ("+" if change > 0 else "") + self._say.number(100 * change, 2)

    def _chart(self, chosen: int) -> Element:
        width = _CHART.width / len(self._shares)
        scale = 0.97 * _CHART.height / max(*self._shares, *(b or 0 for b in self._before))
        bars = []
        for at, (share, before) in enumerate(zip(self._shares, self._before, strict=True)):
            left = at * width
            bar = Box(left + 0.1 * width, _CHART.height - share * scale, 0.8 * width, share * scale)
            bars.append(bar.rect("bl-bar.bl-chosen" if at == chosen else "bl-bar"))
            if before is not None:
                level = _CHART.height - before * scale
                bars.append(el("line", x1=left, x2=left + width, y1=level, y2=level))
        return el(
            "svg.bl-shares",
            bars,
            viewBox=" ".join(map(str, _CHART)),
            preserveAspectRatio="none",
            aria_hidden=True,
        )

    def _summary(self, chosen: int) -> Iterator[Child]:
        say, changes = self._say, self._changes()
        largest = sorted(changes.keys() - {chosen}, key=lambda at: -abs(changes[at]))[:_LISTED]
        rows = []
        for at in (chosen, *largest):
            before, shown = self._before[at], say.percent(self._shares[at], 2)
            if at in changes:
                was = say("editor.new_square") if before is None else say.percent(before, 2)
                shown = f"{was} → {shown}"
            label = say.show(self._board.squares[at].label)
            rows.append((f"{at + self._workshop.FIRST}. {label}", shown))
        yield note(say("editor.legend" if changes else "editor.unchanged"))
        yield facts(rows, marked=0)
