"""A pooled class: its figures beside the theory's, three charts, and the counts."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

from boardlab.classroom.dashboard import figures
from boardlab.classroom.dashboard.showing import STYLES, Showing, shown
from boardlab.lesson.results.pooling import Group
from boardlab.ui.behaviours import chart, slot
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.screen import Host, Screen, action

_PROJECTOR_FONT = 20
_CHARTS = {
    "outcomes": figures.outcomes_figure,
    "predictions": figures.predictions_figure,
    "running": figures.running_figure,
}


class ClassCharts(Screen):
    """It shows nothing while the lesson has no result. The projector shows one tab at a time."""

    STYLES = STYLES

    def __init__(self, host: Host, showing: Showing) -> None:
        super().__init__(host)
        self.showing = showing
        self.tab = "outcomes"

    @action
    def turn(self, tab: Literal["outcomes", "predictions", "running", "counts"]) -> None:
        self.tab = tab

    def parts(self) -> Mapping[str, Child]:
        showing, group = self.showing, self.showing.group()
        if not group:
            return {"page": None}
        sources = group, showing.theory, showing.projector, self.tab
        return {"page": self.memo("page", sources, partial(self._page, group))}

    def slow_parts(self) -> Mapping[str, Child]:
        showing, group = self.showing, self.showing.group()
        if not group:
            return {}
        chosen = group.counted.index(showing.chosen) if showing.chosen in group.counted else None
        look = figures.Look(self.viewer.lang, showing.theory, showing.names, chosen)

        def drawn(name: str) -> Child:
            figure = _CHARTS[name](group, look)
            label = self.say(f"pooling.page.{name}")
            return chart(
                figure.enlarged(_PROJECTOR_FONT) if showing.projector else figure, aria_label=label
            )

        sources = group, look, showing.projector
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
        look = "div.stack.projector" if projector else "div.stack"
        return el(look, self._tiles(group), projector and row(tabs), el("div.charts", panels))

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

        outcomes = zip(lesson.labels(say.code), group.counts, lesson.theory(), strict=True)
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
