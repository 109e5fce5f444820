"""The tabs beside the board, and the long work that the open one asks for."""

from collections.abc import Collection
from functools import cached_property

from boardlab._base.errors import BadInput
from boardlab.ui.behaviours import chart, slot, timer
from boardlab.ui.markup import Child, Encoded, button, el, note
from boardlab.ui.page import encoded
from boardlab.ui.screen import Host
from boardlab.ui.table.looks import AnyTable, Looks, Tab

_BETWEEN_JOBS_MS, _WHILE_BUSY_MS = 30, 500


class Side:
    def __init__(self, looks: Looks, offered: Collection[str] | None) -> None:
        self._looks, self._offered = looks, offered
        self.chosen = ""
        self._jobs_asked = self._jobs_done = 0

    @cached_property
    def tabs(self) -> dict[str, Tab]:
        kinds = self._looks.tabs()
        return {name: kinds[name]() for name in (kinds if self._offered is None else self._offered)}

    @cached_property
    def _groundwork(self) -> Tab:
        return self._looks.groundwork()

    def sources(self, table: AnyTable) -> object:
        """All that `parts` depends on."""
        chosen = self.chosen, table.pointed, *table.choices.items()
        state = table.game.journal.referee.state
        # Later in a game one roll hardly moves a long-run chart, and a school has many tables.
        by_round = table.viewer.seats is not None and self._open.LONG_RUN and state.round > 2
        position = (state.round, state.ending) if by_round else table.shared.revision
        return position, table.own_seats, chosen, self._jobs_done

    def work(self, table: AnyTable, host: Host, number: int) -> None:
        """Only the first view to ask is served, or requests would pile up."""
        tab = self._open

        def take(result: object) -> None:
            tab.take(result)
            self._jobs_done = max(self._jobs_done, number + 1)
            host.redraw()

        if not number == self._jobs_asked == self._jobs_done:
            return
        if self._looks.is_busy(table.game) or not (job := tab.job(table)):
            self._jobs_asked = self._jobs_done = number + 1  # So that it is looked at again.
        else:
            tab.begin()
            host.offload(job, take)
            self._jobs_asked += 1

    def choose(self, name: str) -> None:
        # A job that failed never answered. The next tab does not wait for it.
        self.chosen, self._jobs_done = name, self._jobs_asked

    def parts(self, table: AnyTable) -> dict[str, Encoded]:
        if not self.tabs:
            return {"work": encoded(self._asking_for_work(table))}
        tab, ring = self._open, self._looks.ring
        try:
            figure, text = chart(tab.figure(table)), tab.text(table)
            overlay = ring and tab.overlay(table, ring.layout(table.game.board))
        except BadInput as refusal:
            # A model may refuse an own board as too large. The game goes on without that chart.
            figure, text, overlay = None, note(table.say.show(refusal.message)), None
        buttons = (
            button(
                other.label(table),
                {"type": "tab", "name": name},
                role="tab",
                aria_selected=other is tab,
            )
            for name, other in self.tabs.items()
        )
        parts: dict[str, Child] = {
            "tabs": el(
                "div.bl-tabs", buttons, role="tablist", does="arrows", data_count=len(self.tabs)
            ),
            "tab": el(
                "div.bl-tab", slot("chart"), slot("text", "div.bl-tab-text"), role="tabpanel"
            ),
            "chart": figure,
            "text": el("div", text, key=self.chosen),
            "overlay": el("g", overlay, does="pointing" if tab.FOLLOWS_POINTER else None),
            "work": self._asking_for_work(table),
        }
        return {name: encoded(part) for name, part in parts.items()}

    def _asking_for_work(self, table: AnyTable) -> Child:
        pause = _WHILE_BUSY_MS if self._looks.is_busy(table.game) else _BETWEEN_JOBS_MS
        more = {"type": "work", "number": self._jobs_done, "revision": table.shared.revision}
        return self._open.job(table) is not None and timer(pause, more)

    @property
    def _open(self) -> Tab:
        return self.tabs.get(self.chosen) or next(iter(self.tabs.values()), self._groundwork)
