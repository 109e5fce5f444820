"""What a class's games came to: their dice against the exact models, and luck against play."""

from collections.abc import Iterable, Mapping
from functools import partial

from boardlab._base.timers import Debounced
from boardlab.classroom.dashboard import seat
from boardlab.classroom.dashboard.class_screen import ClassScreen
from boardlab.classroom.model.live_class import LiveClass
from boardlab.classroom.model.table_report import Deal, Result, report
from boardlab.ui.behaviours import chart, slot
from boardlab.ui.markup import Child, el, row
from boardlab.ui.panels import grid
from boardlab.ui.screen import Host

_POOLING_SECONDS = 5
_NAMED = 3


class TableCharts(ClassScreen):
    STYLES = seat.STYLES

    def __init__(self, host: Host, live: LiveClass, projector: bool) -> None:
        super().__init__(host, live)
        self._projector = projector
        self._deals: list[Deal] | None = None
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
        tag = "div.bl-stack.bl-large" if self._projector else "div.bl-stack"
        return {"page": el(tag, self._projector and self._progress(), slot("report"))}

    def slow_parts(self) -> Mapping[str, Child]:
        sources = self._deals, self._hidden()
        return {"report": self.memo("report", sources, self._report)}

    def _sources(self) -> object:
        tables = self.live.tables.in_use
        return self.viewer.lang, [table.shared.revision for table in tables if table.shared]

    def _hidden(self) -> set[int | str | None]:
        """Returns the students whom the wall must not name."""
        live = self.live
        unseen = (id for id, one in live.roll.items() if one.new or one.removed)
        return {*(live.roll if live.plan.names_hidden else unseen)} if self._projector else set()

    def _count(self) -> None:
        if self._counting:
            return

        def take(deals: list[Deal] | None) -> None:
            self._deals, self._counting = deals, False
            self.host.redraw()

        # Reading every event of every table would hold up the class.
        self._asked_for, self._counting = self._sources(), True
        job = partial(report, self.live.tables.stored(in_use=True), self.viewer.lang)
        with self.showing_errors():
            self.host.offload(job, take, lambda: take(self._deals))

    def _progress(self) -> Child:
        """Returns how many games are over, and the playing time that is left."""
        say, tables = self.say, self.live.tables.in_use
        playing = [table for table in tables if table.clock and not table.is_over]
        over = say("live.report.over", over=len(tables) - len(playing), tables=len(tables))
        return row(el("b", over), bool(playing) and seat.time_left(say, playing[-1]))

    def _report(self) -> Child:
        if self._deals is None:
            return el("p.bl-muted", self.say("live.counting"))
        return [[self._charts(deal), self._people(deal)] for deal in self._deals]

    def _charts(self, deal: Deal) -> Child:
        figures = (
            el(
                "figure",
                el("h3", self.say(f"live.counted.{one.name}")),
                chart(one.figure.enlarged(20) if self._projector else one.figure),
                el("figcaption", one.verdict),
            )
            for one in deal.counted
        )
        return el("div.bl-pooled", figures)

    def _people(self, deal: Deal) -> Child:
        """Returns the luckiest and the best players of the games that are over."""
        say = self.say
        people = [one for one in deal.players if one.person is not None and one.over]
        by_luck = sorted(people, key=lambda one: one.own.luck or 0)
        lucky = [one for one in reversed(by_luck) if (one.own.luck or 0) > 0]
        unlucky = [one for one in by_luck if (one.own.luck or 0) < 0]
        # One more choice of each kind keeps a single good choice from leading the list.
        skilled = sorted(
            (one for one in people if one.own.good),
            key=lambda one: (one.own.good + 1) / (one.own.choices + 2),
            reverse=True,
        )
        lists = [
            self._list("lucky", ((one, one.own.luck_text) for one in lucky)),
            self._list("unlucky", ((one, one.own.luck_text) for one in unlucky)),
            self._list("skilled", ((one, self._choices(one)) for one in skilled)),
        ]
        winners = [one.own for one in deal.players if one.own.won and one.own.luck is not None]
        luckier = sum((winner.luck or 0) > 0 for winner in winners)
        verdict = winners and say("live.report.winners", lucky=luckier, winners=len(winners))
        return bool(people) and [
            el("div.bl-honours", lists),
            el("p", verdict),
            not self._projector and self._everyone(people),
        ]

    def _list(self, name: str, ranked: Iterable[tuple[Result, str]]) -> Child:
        say, hidden = self.say, self._hidden()
        lines = [
            el(
                "li",
                el(
                    "span.bl-who",
                    say("live.report.someone") if one.person in hidden else one.own.name,
                ),
                el("b", figure),
            )
            for one, figure in list(ranked)[:_NAMED]
        ]
        return bool(lines) and el("section", el("h3", say(f"live.report.{name}")), el("ol", lines))

    def _choices(self, one: Result) -> str:
        return self.say("live.report.of", good=one.own.good, choices=one.own.choices)

    def _everyone(self, people: list[Result]) -> Child:
        say = self.say
        names = ("table", "nickname", "place", "score", "luck", "good")
        rows = (
            [
                str(one.table),
                one.own.name,
                f"{one.own.place}.",
                one.own.score,
                one.own.luck_text,
                bool(one.own.choices) and self._choices(one),
            ]
            for one in people
        )
        listed = grid((say(f"live.column.{name}") for name in names), rows)
        return el(
            "details", el("summary", say("live.report.everyone")), el("div.bl-scrolls", listed)
        )
