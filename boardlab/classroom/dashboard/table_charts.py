"""The dice of all the tables of a class, against the exact models."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from boardlab._base.timers import Debounced
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.model.live_class import LiveClass
from boardlab.ui.behaviours import chart, slot
from boardlab.ui.markup import Child, el
from boardlab.ui.screen import Host
from boardlab.ui.table.looks import Counted
from boardlab.ui.table.pooled import pooled_saves

_POOLING_SECONDS = 3


class TableCharts(ClassScreen):
    def __init__(self, host: Host, live: LiveClass, projector: bool) -> None:
        super().__init__(host, live)
        self._projector = projector
        self._counted: list[Counted] | None = None
        self._asked_for: object = None
        self._counting = False
        self._count_soon = Debounced(host.call_later, _POOLING_SECONDS, self._count)
        self._count()

    def close(self) -> None:
        self._count_soon.cancel()
        super().close()

    def parts(self) -> Mapping[str, Child]:
        if self._sources() != self._asked_for:
            self._count_soon()
        return {"page": slot("charts")}

    def slow_parts(self) -> Mapping[str, Child]:
        if not self._counted:
            key = "counting" if self._counted is None else "no_charts"
            return {"charts": el("p.bl-muted", self.say(f"server.tables.{key}"))}
        figures = (
            el(
                "figure",
                el("h3", self.say(f"server.counted.{one.name}")),
                chart(_enlarged(one.figure) if self._projector else one.figure),
                el("figcaption", one.verdict),
            )
            for one in self._counted
        )
        return {
            "charts": el("div.bl-pooled.large" if self._projector else "div.bl-pooled", figures)
        }

    def _sources(self) -> object:
        return self.viewer.lang, [
            one.shared.revision for one in self.live.tables.in_use if one.shared
        ]

    def _count(self) -> None:
        if self._counting:
            return

        def take(counted: list[Counted]) -> None:
            self._counted, self._counting = counted, False

        # Reading every event of every table would hold up the class.
        with self.showing_errors():
            saves = self.live.tables.saved_games(in_use=True)
            self.host.offload(partial(pooled_saves, saves, self.viewer.lang), take)
            self._asked_for, self._counting = self._sources(), True


def _enlarged(figure: dict[str, Any]) -> dict[str, Any]:
    """A table's chart has a phone's small type, which the back row cannot read."""
    layout, large = figure["layout"], {"font": {"size": 18}}
    parts = {name: layout[name] | large for name in ("title", "legend")}
    ticks = {name: layout[name] | {"tickfont": large["font"]} for name in ("xaxis", "yaxis")}
    return figure | {"layout": layout | parts | ticks}
