"""A pooled class: its figures beside the theory's, three charts, and the counts."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Literal

import msgspec

from boardlab.classroom.dashboard import figures
from boardlab.classroom.dashboard.showing import STYLES, Showing, shown
from boardlab.lesson.results.pooling import Group
from boardlab.ui.behaviours import chart, slot, text_size
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.screen import Host, Screen, action

_CHARTS = {
    "outcomes": figures.outcomes_figure,
    "predictions": figures.predictions_figure,
    "running": figures.running_figure,
}


class ClassCharts(Screen):
    """It shows nothing while the lesson has no result. The projector shows one tab at a time."""

    STYLES = STYLES
    UNPROMPTED = frozenset({"measure"})

    def __init__(self, host: Host, showing: Showing, fixed: str = "") -> None:
        """With a `fixed` tab, the projector offers no other."""
        super().__init__(host)
        self.showing, self._fixed = showing, fixed
        self.tab = fixed or "outcomes"
        #: On the projector, a chart's text is as large as the page's.
        self._text_size = 28

    @action
    def turn(self, tab: Literal["outcomes", "predictions", "running", "counts"]) -> None:
        self.tab = tab

    @action
    def measure(self, size: Annotated[int, msgspec.Meta(ge=1, le=500)]) -> None:
        self._text_size = size

    def parts(self) -> Mapping[str, Child]:
        showing, group = self.showing, self.showing.group()
        if not group:
            return {"page": None}
        sources = group, showing.theory, showing.projector, self.tab
        page = self.memo("page", (sources, self._text_size), partial(self._page, group))
        return {"page": page}

    def slow_parts(self) -> Mapping[str, Child]:
        showing, group = self.showing, self.showing.group()
        if not group:
            return {}
        chosen = group.counted.index(showing.chosen) if showing.chosen in group.counted else None
        look = figures.Look(
            self.viewer.lang, showing.theory, showing.names, chosen, showing.projector
        )

        def drawn(name: str) -> Child:
            figure = _CHARTS[name](group, look)
            label = self.say(f"pooling.page.{name}")
            return chart(
                figure.enlarged(self._text_size) if showing.projector else figure, aria_label=label
            )

        sources = group, look, self._text_size
        names = [name for name in _CHARTS if name in self._tabs_shown()]
        return {name: self.memo(name, sources, partial(drawn, name)) for name in names}

    def _tabs_shown(self) -> list[str]:
        return (
            [self.tab]
            if self.showing.projector
            else ["outcomes", "counts", "predictions", "running"]
        )

    def _page(self, group: Group) -> Element:
        words, projector = self.say.section("pooling.page"), self.showing.projector
        tabs = (
            button(words[name], {"type": "turn", "tab": name}, aria_pressed=name == self.tab)
            for name in (*_CHARTS, "counts")
        )
        band = self.say(f"pooling.chart.{'band' if group.lesson.independent else 'rough_band'}")
        panels = (
            el(
                f"section.{name}",
                not projector and el("h4", words[name]),
                self._counts(group) if name == "counts" else slot(name, "div.chart"),
                name == "outcomes" and self.showing.theory and el("p.bl-muted", band),
                key=name,
            )
            for name in self._tabs_shown()
        )
        return el(
            "div.stack" + ".projector" * projector + ".steered" * bool(self._fixed),
            projector and text_size(self._text_size, {"type": "measure"}),
            self._tiles(group),
            projector and not self._fixed and row(tabs),
            el("div.charts", panels),
        )

    def _tiles(self, group: Group) -> Element:
        say = self.say

        def tile(kind: str, value: str) -> Element:
            return el(f"div.tile.{kind}", el("b", value), el("span", say(f"pooling.tile.{kind}")))

        return el(
            "div.tiles",
            el(
                "div",
                tile("results", say.number(len(group.played_seats))),
                tile("total", say.number(sum(group.counts))),
            ),
            el(
                "div.figures",
                el("p", group.lesson.quantity_name(say.code)),
                tile("median", shown(group.lesson, group.median_prediction, say)),
                tile("class", shown(group.lesson, group.estimate, say)),
                tile(
                    "theory", shown(group.lesson, group.truth, say) if self.showing.theory else "?"
                ),
            ),
        )

    def _counts(self, group: Group) -> Element:
        """A cell an outcome, so that forty squares wrap on any screen."""
        say, lesson, total = self.say, group.lesson, sum(group.counts)
        words, theory = say.section("pooling.export"), self.showing.theory

        def cell(label: str, count: str, share: str, chance: str) -> Element:
            figures = el("dd", count), el("dd", share), theory and el("dd.theory", chance)
            return el("div", el("dt", label), figures)

        labels = lesson.captions(say.code) if self.showing.projector else lesson.labels(say.code)
        outcomes = zip(labels, group.counts, lesson.theory(), strict=True)
        return el(
            "dl",
            cell(lesson.axis(say.code), words["count"], words["share"], words["theory"]),
            (
                cell(
                    label, say.number(count), say.percent(count / (total or 1)), say.percent(chance)
                )
                for label, count, chance in outcomes
            ),
        )
