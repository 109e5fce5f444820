"""The tabs beside the board, and the long work that the open one asks for."""

from collections.abc import Collection
from functools import cached_property, lru_cache

from boardlab._base.errors import BadInput
from boardlab.ui.behaviours import chart, slot, timer
from boardlab.ui.markup import Child, Encoded, button, el, note
from boardlab.ui.page import encoded
from boardlab.ui.screen import Host
from boardlab.ui.table.looks import AnyTable, Looks, Tab
from boardlab.ui.table.shared import Drawings

_BETWEEN_JOBS_MS, _WHILE_BUSY_MS = 30, 500
_TAB = encoded(el("div.bl-tab", slot("chart"), slot("text", "div.bl-tab-text"), role="tabpanel"))


class Side:
    def __init__(self, looks: Looks, offered: Collection[str] | None) -> None:
        self._looks, self._offered = looks, offered
        self.chosen = ""
        self._drawings: Drawings = {}
        self._jobs_asked = self._jobs_done = 0

    @cached_property
    def tabs(self) -> dict[str, Tab]:
        kinds = self._looks.tabs()
        return {name: kinds[name]() for name in (kinds if self._offered is None else self._offered)}

    @cached_property
    def _groundwork(self) -> Tab:
        return self._looks.groundwork()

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
        panel = self._panel(table) if self.tabs else {}
        return panel | {"work": encoded(self._asking_for_work(table))}

    def _panel(self, table: AnyTable) -> dict[str, Encoded]:
        tab, lang, shared = self._open, table.viewer.lang, table.shared
        labels = table.once(
            ("tabs", *self.tabs),
            lambda: tuple((name, one.label(table)) for name, one in self.tabs.items()),
        )
        sources = self._position(table)
        has_own_choices = table.choices or (tab.FOLLOWS_POINTER and table.pointed is not None)
        if tab.SAME_FOR_ALL and table.viewer.seats is not None and not has_own_choices:
            drawings, name = shared.drawings, (type(tab).__name__, lang)
        else:
            drawings, name = self._drawings, None
            own = table.pointed, table.own_seats, self._jobs_done, *table.choices.items()
            sources = sources, tab, lang, own
        drawn_from, drawn = drawings.get(name, (None, {}))
        if drawn_from != sources:
            drawn = self._draw(table)
            # What is drawn while a job is out would keep the other viewers from asking for it.
            if drawings is self._drawings or tab.job(table) is None:
                drawings[name] = sources, drawn
        chosen = next(name for name, one in self.tabs.items() if one is tab)
        return drawn | {"tabs": _tab_buttons(labels, chosen), "tab": _TAB}

    def _position(self, table: AnyTable) -> object:
        """Later in a game one roll hardly moves a long-run chart, and a school has many tables."""
        state = table.game.journal.referee.state
        is_usual = table.viewer.seats is not None and not table.choices
        by_round = is_usual and self._open.LONG_RUN and state.round > 2
        return (state.round, state.ending) if by_round else table.shared.revision

    def _draw(self, table: AnyTable) -> dict[str, Encoded]:
        tab, ring = self._open, self._looks.ring
        try:
            figure, text = chart(tab.figure(table)), tab.text(table)
            overlay = ring and tab.overlay(table, ring.layout(table.game.board))
        except BadInput as refusal:
            # A model may refuse an own board as too large. The game goes on without that chart.
            figure, text, overlay = None, note(table.say.show(refusal.message)), None
        return {
            "chart": encoded(figure),
            "text": encoded(el("div", text, key=type(tab).__name__)),
            "overlay": encoded(el("g", overlay, does="pointing" if tab.FOLLOWS_POINTER else None)),
        }

    def _asking_for_work(self, table: AnyTable) -> Child:
        if self._open.job(table) is None:
            return None
        pause = _WHILE_BUSY_MS if self._looks.is_busy(table.game) else _BETWEEN_JOBS_MS
        more = {"type": "work", "number": self._jobs_done, "revision": table.shared.revision}
        return timer(pause, more)

    @property
    def _open(self) -> Tab:
        return self.tabs.get(self.chosen) or next(iter(self.tabs.values()), self._groundwork)


@lru_cache(maxsize=200)
def _tab_buttons(labels: tuple[tuple[str, str], ...], chosen: str) -> Encoded:
    buttons = (
        button(label, {"type": "tab", "name": name}, role="tab", aria_selected=name == chosen)
        for name, label in labels
    )
    return encoded(
        el("div.bl-tabs", buttons, role="tablist", does="arrows", data_count=len(labels))
    )
